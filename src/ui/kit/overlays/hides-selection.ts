const SELECTED = '[data-panel="graph"] .react-flow [aria-pressed="true"]';

/**
 * Whether the toast covers the selected card, node or pod. False while the toast is in use, so that it does not move.
 */
export function hidesSelection(toast: HTMLElement): boolean {
  const selected = document.querySelector(SELECTED);
  if (!selected || toast.matches(':hover, :focus-within')) return false;
  const [over, under] = [toast.getBoundingClientRect(), selected.getBoundingClientRect()];
  return under.bottom > over.top && under.top < over.bottom && under.right > over.left && under.left < over.right;
}
