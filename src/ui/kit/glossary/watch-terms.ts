// An element with `data-term` shows a tooltip on hover. For the keyboard, a button or an element with `data-terms`
// shows one for all the terms inside it, so a term is never a tab stop.

export const TIP_ID = 'term-tip';
const HOVER_DELAY_MS = 350;
/** Lets the pointer cross from a term to its tip. */
const REACH_PX = 12;

export interface Asked {
  anchor: HTMLElement;
  ids: (string | undefined)[];
}

function isOverTip({ clientX, clientY }: PointerEvent): boolean {
  const box = document.getElementById(TIP_ID)?.getBoundingClientRect();
  if (!box) return false;
  return (
    clientX >= box.left && clientX <= box.right && clientY >= box.top - REACH_PX && clientY <= box.bottom + REACH_PX
  );
}

/** Reports the terms to explain, or null. Returns a cleanup function. */
export function watchTerms(report: (asked: Asked | null) => void): () => void {
  let pointedAt: HTMLElement | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function hide(): void {
    clearTimeout(timer);
    report(null);
  }

  function onPointer(event: PointerEvent): void {
    const pressed = event.type === 'pointerdown';
    const anchor = event.target instanceof Element ? event.target.closest<HTMLElement>('[data-term]') : null;
    if (!pressed && (anchor === pointedAt || (!anchor && isOverTip(event)))) return;
    pointedAt = anchor;
    hide();
    // Touch has no hover, so a tap opens the tip unless it is on a button or selects something.
    if (!anchor || (pressed && anchor.closest('button, [data-target]'))) return;
    timer = setTimeout(() => report({ anchor, ids: [anchor.dataset.term] }), pressed ? 0 : HOVER_DELAY_MS);
  }

  function onFocus({ target }: FocusEvent): void {
    if (!(target instanceof HTMLElement) || !target.matches(':focus-visible')) return;
    hide();
    if (!target.matches('button, [data-terms]')) return;
    const ids = [...target.querySelectorAll<HTMLElement>('[data-term]')].map(({ dataset }) => dataset.term);
    if (ids.length > 0) report({ anchor: target, ids: [...new Set(ids)] });
  }

  function onKey(event: KeyboardEvent): void {
    // The first Escape closes the tip alone, and not also a dialog or the selection.
    if (event.key === 'Escape' && document.getElementById(TIP_ID)) event.stopPropagation();
    hide();
  }

  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  addEventListener('pointermove', onPointer, options);
  addEventListener('pointerdown', onPointer, options);
  addEventListener('focusin', onFocus, options);
  addEventListener('keydown', onKey, options);
  addEventListener('wheel', hide, { ...options, passive: true });
  addEventListener('pointercancel', hide, options);
  return () => listening.abort();
}
