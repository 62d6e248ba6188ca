import type { ReactNode } from 'react';
import type { Catalog } from '../../../text/catalog';
import { openImport } from '../../files/import/open-import';
import { share } from '../../files/share/share';
import { showQrCode } from '../../files/share/show-qr';
import { Dialog, DialogBody } from '../../kit/Dialog';
import { closeDialog, openDialog, useDialog } from '../../kit/overlays/dialogs';
import { togglePanel } from '../../learn/present/stage';
import { chooseAnswer, stepBack, stepForward } from '../../learn/present/steps';
import { nextDecision, redo, restart, select, togglePlaying, undo } from '../../state/commands';
import { toggleFullScreen, togglePresenting, usePresenting } from '../../state/modes';
import { useText } from '../../state/text';
import { shiftSpeed } from '../../charts/speeds';
import { hasNothingToUndo, watchTyping } from './unsent-typing';

interface Shortcut {
  id: keyof Catalog['shell']['shortcuts']['actions'] | keyof Catalog['workshop']['present']['keys'];
  /** `Ctrl` also matches Command. */
  keys: string[];
  onlyPresenting?: boolean;
  run: (event: KeyboardEvent) => void;
}

const SHORTCUTS: Shortcut[] = [
  { id: 'play', keys: ['Space', 'K'], run: togglePlaying },
  { id: 'next', keys: ['N'], run: nextDecision },
  { id: 'slower', keys: ['['], run: () => shiftSpeed(-1) },
  { id: 'faster', keys: [']'], run: () => shiftSpeed(1) },
  { id: 'restart', keys: ['R'], run: restart },
  { id: 'undo', keys: ['Ctrl+Z'], run: undo },
  { id: 'redo', keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], run: redo },
  { id: 'deselect', keys: ['Escape'], run: () => select(null) },
  { id: 'import', keys: ['I'], run: openImport },
  { id: 'share', keys: ['S'], run: share },
  { id: 'present', keys: ['P'], run: togglePresenting },
  { id: 'qr', keys: ['Q'], run: showQrCode },
  { id: 'forward', keys: ['→', 'PageDown'], onlyPresenting: true, run: stepForward },
  { id: 'back', keys: ['←', 'PageUp'], onlyPresenting: true, run: stepBack },
  { id: 'answer', keys: ['1', '2', '3', '4', '5'], onlyPresenting: true, run: chooseAnswer },
  { id: 'controls', keys: ['C'], onlyPresenting: true, run: () => togglePanel('controls') },
  { id: 'fullScreen', keys: ['F'], onlyPresenting: true, run: toggleFullScreen },
  { id: 'help', keys: ['?'], run: showShortcuts },
];

export const isTyping = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches('input, textarea, select, [contenteditable], [data-typing]');

const KEY_NAMES: Record<string, string> = { ' ': 'Space', ArrowRight: '→', ArrowLeft: '←' };

function keysOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const name = KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${name}` : name;
}

/** Whether the focused element handles the key: a form, a menu, or a button for Space. */
function isTaken(event: KeyboardEvent): boolean {
  const { target, key, altKey, defaultPrevented } = event;
  // A presenter's remote must still work after an answer was clicked.
  const isRemote = key.startsWith('Page') && target instanceof HTMLInputElement && target.type === 'radio';
  const isUndo = keysOf(event).startsWith('Ctrl+') && hasNothingToUndo(target);
  if (altKey || defaultPrevented || useDialog.getState().dialog || (isTyping(target) && !isRemote && !isUndo))
    return true;
  const owners = key === ' ' ? '[role=menu], button, summary, [role=button]' : '[role=menu]';
  return target instanceof Element && target.closest(owners) !== null;
}

export function listenForShortcuts(): void {
  watchTyping();
  addEventListener('keydown', (event) => {
    const shortcut = isTaken(event) ? undefined : SHORTCUTS.find(({ keys }) => keys.includes(keysOf(event)));
    if (!shortcut || (shortcut.onlyPresenting && !usePresenting.getState().presenting)) return;
    event.preventDefault();
    shortcut.run(event);
  });
}

function ShortcutsDialog(): ReactNode {
  const { shell, workshop } = useText();
  const { shortcuts } = shell;
  const actions = { ...shortcuts.actions, ...workshop.present.keys };
  const presenting = usePresenting((state) => state.presenting);
  return (
    <Dialog title={shortcuts.title} description={shortcuts.help} onClose={closeDialog}>
      <DialogBody>
        <dl tabIndex={0} className="divide-y outline-none">
          {SHORTCUTS.filter(({ onlyPresenting }) => presenting || !onlyPresenting).map(({ id, keys }) => (
            <div key={id} className="flex items-center justify-between py-1.5">
              <dt>{actions[id]}</dt>
              <dd className="flex gap-1.5">
                {keys.map((key) => (
                  <kbd
                    key={key}
                    className="min-w-6 rounded-md border bg-sunken px-1.5 py-0.5 text-center font-sans text-xs"
                  >
                    {key}
                  </kbd>
                ))}
              </dd>
            </div>
          ))}
        </dl>
      </DialogBody>
    </Dialog>
  );
}

export function showShortcuts(): void {
  openDialog(<ShortcutsDialog />);
}
