import { Slot } from 'radix-ui';
import { memo, useState, type ReactElement, type ReactNode } from 'react';
import { deferred } from './on-demand';

const Bubble = memo(deferred(async () => (await import('./TooltipBubble')).TooltipBubble));

/** Shown on hover and on focus. The child must be one element that takes a ref. */
export function Tooltip({ content, children }: { content: ReactNode; children: ReactElement }): ReactNode {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  return (
    <>
      <Slot.Root ref={setAnchor}>{children}</Slot.Root>
      {anchor && <Bubble anchor={anchor}>{content}</Bubble>}
    </>
  );
}
