import { useDialog } from '../../kit/overlays/dialogs';
import { chooseAnswer, stepBack, stepForward } from '../../learn/present/steps';
import { usePresenting } from '../../state/modes';
import { PAGE_COMMANDS } from '../page-commands';
import { showPalette } from '../palette';
import { hasNothingToUndo, watchTyping } from './unsent-typing';

export const PALETTE_KEYS = 'Ctrl+K';

export const PRESENTER_KEYS = [
  { id: 'forward', keys: ['→', 'PageDown'], run: stepForward },
  { id: 'back', keys: ['←', 'PageUp'], run: stepBack },
  { id: 'answer', keys: ['1', '2', '3', '4', '5'], run: chooseAnswer },
] as const;

export const isTyping = (target: EventTarget | null): boolean =>
  target instanceof Element &&
  target.matches('input:not([type=radio], [type=checkbox]), textarea, select, [contenteditable], [data-typing]');

const KEY_NAMES: Record<string, string> = { ' ': 'Space', Escape: 'Esc', ArrowRight: '→', ArrowLeft: '←' };

function keysOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const name = KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${name}` : name;
}

/** Whether the focused element handles the key: a form, a menu, or a button for Space. */
function isTaken(event: KeyboardEvent): boolean {
  const { target, key, altKey, defaultPrevented } = event;
  if (altKey || defaultPrevented || useDialog.getState().dialog) return true;
  const keys = keysOf(event);
  if (keys === PALETTE_KEYS) return false;
  if (isTyping(target) && !(keys.startsWith('Ctrl+') && hasNothingToUndo(target))) return true;
  const owners = key === ' ' ? '[role=menu], button, summary, input, [role=button]' : '[role=menu]';
  return target instanceof Element && target.closest(owners) !== null;
}

export function listenForShortcuts(): void {
  watchTyping();
  addEventListener('keydown', (event) => {
    if (isTaken(event)) return;
    const shortcuts: { keys?: readonly string[]; run: (event: KeyboardEvent) => void }[] = [
      { keys: [PALETTE_KEYS], run: showPalette },
      ...Object.values(PAGE_COMMANDS),
      ...(usePresenting.getState().presenting ? PRESENTER_KEYS : []),
    ];
    const shortcut = shortcuts.find(({ keys }) => keys?.includes(keysOf(event)));
    if (!shortcut) return;
    event.preventDefault();
    shortcut.run(event);
  });
}
