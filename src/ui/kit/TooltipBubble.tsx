import { Tooltip as Primitive } from 'radix-ui';
import { useEffect, useImperativeHandle, type ReactNode, type Ref } from 'react';
import { useText } from '../state/text';

const HANDLERS = ['onPointerMove', 'onPointerLeave', 'onPointerDown', 'onFocus', 'onBlur', 'onClick'] as const;

type TriggerProps = Partial<Record<(typeof HANDLERS)[number], EventListener>> & {
  element: HTMLElement;
  ref?: Ref<HTMLElement>;
  'aria-describedby'?: string;
};

/** A closing dialog gives focus back from nowhere. A tip would then stay until focus moved on. */
const isReturningFocus = (event: Event): boolean => event.type === 'focus' && !(event as FocusEvent).relatedTarget;

/** Makes a trigger of an element that is already on the page. Wrapping it would replace it, and lose its focus. */
function ExistingTrigger({ element, ref, 'aria-describedby': tipId, ...handlers }: TriggerProps): null {
  useImperativeHandle(ref, () => element, [element]);
  useEffect(() => {
    const listening = new AbortController();
    for (const name of HANDLERS)
      element.addEventListener(
        name.slice(2).toLowerCase(),
        (event) => isReturningFocus(event) || handlers[name]?.(event),
        {
          signal: listening.signal,
        },
      );
    return () => listening.abort();
  });
  useEffect(() => {
    if (!tipId || element.hasAttribute('aria-describedby')) return undefined;
    element.setAttribute('aria-describedby', tipId);
    return () => element.removeAttribute('aria-describedby');
  }, [element, tipId]);
  return null;
}

export function TooltipBubble({ anchor, children }: { anchor: HTMLElement; children: ReactNode }): ReactNode {
  const { popups } = useText().workshop;
  return (
    <Primitive.Provider delayDuration={400} disableHoverableContent>
      <Primitive.Root>
        <Primitive.Trigger asChild>
          <ExistingTrigger element={anchor} />
        </Primitive.Trigger>
        <Primitive.Portal>
          {/* Rendered outside every landmark, so it needs its own. */}
          <aside aria-label={popups.tip}>
            <Primitive.Content
              sideOffset={6}
              collisionPadding={8}
              className="z-50 max-w-64 rounded-md bg-ink px-2 py-1 text-xs text-surface shadow-pop"
            >
              {children}
            </Primitive.Content>
          </aside>
        </Primitive.Portal>
      </Primitive.Root>
    </Primitive.Provider>
  );
}
