import { ArrowUp } from 'lucide-react';
import { useMemo, useRef, useState, type ReactNode, type UIEvent } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Decision } from '../../../engine/history/decision';
import { Button } from '../../kit/Button';
import { usePaced } from '../../state/hooks/use-paced';
import { useSize } from '../../state/hooks/use-size';
import { useSteady } from '../../state/hooks/use-steady';
import { unpick, usePicked } from '../../state/picked';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { poolsOfRun } from '../../state/view-selectors';
import { FeedFilters } from './FeedFilters';
import { FeedRow } from './FeedRow';
import { filterFeed, madeSoFar, NO_FILTER } from './feed-filter';
import { Picked } from './Picked';
import { rowWindow, type Scroll } from './row-window';

const PACE_MS = 450;

function FeedList({ decisions, empty }: { decisions: Decision[]; empty: string }): ReactNode {
  const words = useText().why.feed;
  const scroller = useRef<HTMLDivElement>(null);
  const playing = usePlayground((state) => state.playing);
  const [measure, { height }] = useSize();
  const [scroll, setScroll] = useState<Scroll>({ top: 0, heights: new Map() });
  const isPicking = usePicked((state) => state.decision !== null);
  const [pointedAt, setPointedAt] = useState(false);
  // Rows must not move while the user is reading or about to click.
  const held = playing && (scroll.top > 0 || pointedAt || isPicking);
  const rows = useSteady(decisions, held ? Infinity : 0);
  const newest = rows[0]?.id ?? -1;
  const newer = held ? decisions.findIndex(({ id }) => id === newest) : 0;
  const { first, count, above, below } = rowWindow(rows, scroll, height, playing ? 1 : 3);
  const drawn = rows.slice(first, first + count);

  function followScroll({ currentTarget }: UIEvent): void {
    const items = currentTarget.querySelectorAll('li');
    const measured = drawn.map(({ id }, place) => [id, items[place]?.offsetHeight ?? 0] as const);
    const top = currentTarget.scrollTop;
    setScroll({ top, heights: new Map(top > 0 ? [...scroll.heights, ...measured] : []) });
  }

  function showNewest(): void {
    scroller.current?.scrollTo({ top: 0 });
    setPointedAt(false);
    unpick();
  }

  return (
    <div ref={measure} className="relative min-h-0 grow">
      <div
        ref={scroller}
        className="h-full overflow-y-auto px-3 contain-strict"
        onScroll={followScroll}
        onPointerEnter={() => setPointedAt(true)}
        onPointerLeave={() => setPointedAt(false)}
      >
        {rows.length === 0 && <p className="border-t px-1 py-3 text-xs text-muted">{empty}</p>}
        <div style={{ height: above }} />
        <ol>
          {drawn.map((decision, place) => (
            <li key={decision.id} data-index={first + place}>
              <FeedRow decision={decision} />
            </li>
          ))}
        </ol>
        <div className="[overflow-anchor:none]" style={{ height: below }} />
      </div>
      {newer > 0 && (
        <Button
          size="small"
          variant="primary"
          icon={ArrowUp}
          className="absolute bottom-2 left-1/2 -translate-x-1/2 shadow-pop"
          onClick={showNewest}
        >
          {words.newer(newer)}
        </Button>
      )}
    </div>
  );
}

export function Feed(): ReactNode {
  const words = useText().why.feed;
  const [filter, setFilter] = useState(NO_FILTER);
  const picked = usePicked((state) => state.decision);
  const [decisions, made] = usePaced(useShallow(madeSoFar), PACE_MS);
  const apps = usePlayground(useShallow(({ appColors }) => [...appColors.keys()]));
  const pools = usePaced(useShallow(poolsOfRun), PACE_MS);
  const rows = useMemo(
    () => filterFeed(decisions.slice(0, made), filter, apps, pools),
    [decisions, made, filter, apps, pools],
  );
  return (
    <section aria-label={words.title} className="flex h-full min-h-0 flex-1 flex-col">
      <div className="flex shrink-0 items-center gap-0.5 px-2.5 py-1.5 max-lg:*:[button]:h-11 max-lg:*:[button]:min-w-11">
        <h2 className="sr-only">{words.title}</h2>
        <FeedFilters filter={filter} apps={apps} pools={pools} onChange={setFilter} />
      </div>
      <FeedList key={JSON.stringify(filter)} decisions={rows} empty={made === 0 ? words.empty : words.noMatch} />
      {/* One height for all, or the list would change size under the pointer at each click. */}
      {picked && (
        <div
          key={picked.id}
          tabIndex={0}
          className="h-3/5 shrink-0 overflow-y-auto border-t border-line-strong -outline-offset-2"
        >
          <Picked decision={picked} inFeed />
        </div>
      )}
    </section>
  );
}
