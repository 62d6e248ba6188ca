/** The field with uncommitted input. In it, Ctrl+Z undoes the typing instead of the last action. */
let typedIn: EventTarget | null = null;

const TEXT_FIELD = 'textarea, input:not([type=checkbox], [type=radio], [type=range])';

export function watchTyping(): void {
  addEventListener('input', ({ target }) => {
    if (target instanceof Element && target.matches(TEXT_FIELD)) typedIn = target;
  });
  addEventListener('keydown', ({ key, target, isComposing, defaultPrevented }) => {
    // In a text area, Enter only starts a new line unless it was handled.
    if (key === 'Enter' && !isComposing && (defaultPrevented || target instanceof HTMLInputElement)) typedIn = null;
  });
  addEventListener('focusout', ({ target }) => {
    if (target instanceof HTMLInputElement && target === typedIn) typedIn = null;
  });
}

/** Whether the form control has no uncommitted input. */
export const hasNothingToUndo = (target: EventTarget | null): boolean =>
  target instanceof Element &&
  target !== typedIn &&
  target.matches(':is(input, select, textarea):not([aria-invalid=true])');
