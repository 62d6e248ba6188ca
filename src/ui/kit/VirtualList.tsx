import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef, type ReactNode } from 'react';

interface VirtualListProps<Item> {
  items: readonly Item[];
  /** In pixels. A row may differ from it. */
  rowHeight: number;
  /** The index of a row to bring into view. */
  revealed?: number;
  /** Must limit its height. */
  className: string;
  children: (item: Item) => ReactNode;
}

/** A scrolling list that renders only the visible rows, plus a few on each side for Tab navigation. */
export function VirtualList<Item>(props: VirtualListProps<Item>): ReactNode {
  const { items, rowHeight, revealed, className, children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- nothing that it returns is memoised
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 6,
    useFlushSync: false,
  });
  useEffect(() => {
    if (revealed !== undefined) list.scrollToIndex(revealed);
  }, [list, revealed]);
  return (
    <div ref={scroller} className={`overflow-y-auto ${className}`}>
      <ul className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const item = items[index];
          return (
            <li
              key={index}
              ref={list.measureElement}
              data-index={index}
              aria-setsize={items.length}
              aria-posinset={index + 1}
              className="absolute inset-x-0"
              style={{ top: start }}
            >
              {item !== undefined && children(item)}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
