const SELECTED = '[data-panel="graph"] .react-flow [aria-pressed="true"]';

/** Whether the toast lies over the selected card, node or pod. One that is in use must not move from under the pointer. */
export function hidesSelection(toast: HTMLElement): boolean {
  const selected = document.querySelector(SELECTED);
  if (!selected || toast.matches(':hover, :focus-within')) return false;
  const [over, under] = [toast.getBoundingClientRect(), selected.getBoundingClientRect()];
  return under.bottom > over.top && under.top < over.bottom && under.right > over.left && under.left < over.right;
}
