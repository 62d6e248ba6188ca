import { Tooltip as Primitive } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { useText } from '../state/text';

/** Shown on hover and on focus. The child must be one element that takes a ref. */
export function Tooltip({ content, children }: { content: ReactNode; children: ReactElement }): ReactNode {
  const { popups } = useText().workshop;
  return (
    <Primitive.Root>
      <Primitive.Trigger asChild>{children}</Primitive.Trigger>
      <Primitive.Portal>
        {/* Rendered outside every landmark, so it needs its own. */}
        <aside aria-label={popups.tip}>
          <Primitive.Content
            sideOffset={6}
            collisionPadding={8}
            className="z-50 max-w-64 rounded-md bg-ink px-2 py-1 text-xs text-surface shadow-pop"
          >
            {content}
          </Primitive.Content>
        </aside>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
