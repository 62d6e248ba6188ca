import type { ReactElement, ReactNode } from 'react';
import { onDemand } from '../../kit/on-demand';

const VirtualList = onDemand(async () => (await import('../../kit/VirtualList')).VirtualList<ReactElement>);

/** More cards than this go in a scrolling list, so that the sections below stay reachable. */
const MOST_PLAIN_CARDS = 16;
const CLOSED_CARD_HEIGHT = 47;

/** `open` is the key of the card that must be in view. */
export function CardList({ open, children }: { open: string | undefined; children: ReactElement[] }): ReactNode {
  if (children.length <= MOST_PLAIN_CARDS) return children;
  return (
    <VirtualList
      items={children}
      rowHeight={CLOSED_CARD_HEIGHT}
      revealed={children.findIndex(({ key }) => key === open)}
      className="-mr-2 max-h-[26rem] pr-2"
    >
      {(card) => <div className="pb-2">{card}</div>}
    </VirtualList>
  );
}
