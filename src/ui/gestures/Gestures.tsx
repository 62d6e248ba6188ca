import { useEffect, type MouseEvent, type PointerEvent, type ReactNode } from 'react';
import { onDemand } from '../kit/on-demand';
import { useDialog } from '../kit/overlays/dialogs';
import { usePlayground } from '../state/store';
import { elementOf, targetOf, type Target } from '../state/targets';
import { carry, CLUSTER, endGesture, openMenu, useGesture } from './gesture-store';
import './gestures.css';
import { watchDrag, watchLongPress } from './presses';

const ActionMenu = onDemand(async () => (await import('./ActionMenu')).ActionMenu);
const Carry = onDemand(async () => (await import('./Carry')).Carry);

/** These keep their own presses and keys. */
const FIELDS = 'input:not([type=range]), textarea, select, [contenteditable], [data-typing], [role=menu]';

/** React also passes on the events of portals, such as the graph's own menus. */
function pressed({ target, currentTarget }: MouseEvent): Element | null {
  const isInside = target instanceof Element && currentTarget.contains(target);
  return isInside && !target.closest(`${FIELDS}, [data-chips], [data-toasts]`) ? target : null;
}

const appOf = (target: Target | null): string | null => (target?.kind === 'workload' ? target.name : null);

function openMenuAt({ clientX, clientY }: MouseEvent): void {
  openMenu(
    targetOf(document.elementFromPoint(clientX, clientY)) ?? CLUSTER,
    new DOMRect(clientX, clientY),
    innerWidth < 640 ? 'bottom' : 'right',
  );
}

function onContextMenu(event: MouseEvent): void {
  if (!pressed(event)) return;
  event.preventDefault();
  // A key or a long press may have opened it already.
  const { menu, carrying } = useGesture.getState();
  if (!menu && !carrying) openMenuAt(event);
}

function onPointerDown(event: PointerEvent): void {
  const element = pressed(event);
  if (!element || event.button !== 0 || useGesture.getState().carrying) return;
  if (event.pointerType === 'touch') {
    if (event.isPrimary && !element.closest('[role=slider], input')) watchLongPress(event, () => openMenuAt(event));
    return;
  }
  const app = element.closest('[data-drag-handle]') && appOf(targetOf(element));
  if (app) watchDrag(event, { kind: 'app', app });
}

/** Keeps the graph from panning while an app is dragged. */
function onMouseDown(event: MouseEvent): void {
  if (pressed(event)?.closest('[data-drag-handle]')) event.stopPropagation();
}

/** Keys act on the focused target, or else on the selected one. */
function onKeyDown(event: KeyboardEvent): void {
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  const focused = document.activeElement;
  if (ctrlKey || metaKey || altKey || focused?.closest(FIELDS) || useDialog.getState().dialog) return;
  const target = targetOf(focused) ?? usePlayground.getState().target;
  const app = appOf(target);
  if (key.toLowerCase() === 'a' && app !== null) carry({ carried: { kind: 'app', app }, by: 'keyboard' });
  else if (key === 'ContextMenu' || (key === 'F10' && shiftKey)) {
    const element = (target && elementOf(target)) ?? document.querySelector('[data-chips]');
    const { left = 0, top = 0, width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
    openMenu(target ?? CLUSTER, new DOMRect(left, top, width, Math.min(height, 40)), 'bottom');
  } else return;
  event.preventDefault();
}

/** Menus, drags and picks for every target drawn inside it. */
export function Gestures({ children }: { children: ReactNode }): ReactNode {
  const menu = useGesture((state) => state.menu);
  const isCarrying = useGesture(({ carrying }) => carrying !== null);
  const opened = usePlayground((state) => state.opened);
  useEffect(() => endGesture, [opened]);
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  return (
    <div
      data-gestures
      className="relative h-full"
      onContextMenu={onContextMenu}
      onPointerDownCapture={onPointerDown}
      onMouseDownCapture={onMouseDown}
    >
      {children}
      {menu && <ActionMenu key={JSON.stringify([menu.of, menu.anchor])} menu={menu} />}
      {isCarrying && <Carry />}
    </div>
  );
}
