import { memo, type ReactNode } from 'react';
import { groupBy } from '../../../kube/group-by';
import { useAppColor } from '../../state/app-colors';
import { select } from '../../state/commands';
import { useGuessing } from '../../state/guide';
import { useDeep } from '../../state/hooks/use-deep';
import { useInTurn } from '../../state/hooks/use-in-turn';
import { usePaced } from '../../state/hooks/use-paced';
import { targetAttributes } from '../../state/targets';
import { useText } from '../../state/text';
import { DIRECTORY_LINE, linesPerRow, TILE } from '../layout/layout';
import { SLOW_PACE_MS } from '../pace';
import { AppLine } from './AppLine';
import { ZoomedApp } from './ZoomedApp';
import { appFactsOf } from './app-facts';
import { isTrouble, verdictOf, VERDICT_TONES, type Verdict } from './verdict';

// All apps, if they are too many for cards. `opened` names those that have a card too.

export function AppLines({ opened, width: room }: { opened: string[]; width: number }): ReactNode {
  const guessing = useGuessing((state) => state.guessing);
  const apps = usePaced(
    useDeep(({ view }) => view?.workloads.map((workload) => appFactsOf(view, workload, guessing)) ?? []),
    SLOW_PACE_MS,
  );
  const { height, gap } = DIRECTORY_LINE;
  const width = Math.floor((room + gap) / linesPerRow(room)) - gap;
  return (
    <div className="flex size-full flex-wrap content-start" style={{ gap }}>
      {apps.map((facts) => (
        <ZoomedApp key={facts.app} app={facts.app} width={width} height={height}>
          <AppLine facts={facts} className="size-full" isCopy={opened.includes(facts.app)} />
        </ZoomedApp>
      ))}
    </div>
  );
}

interface TileProps {
  app: string;
  verdict: Verdict;
  isCopy: boolean;
}

const DrawnTile = memo(function DrawnTile({ app, verdict, isCopy }: TileProps): ReactNode {
  const { verdicts } = useText().stage.graph;
  const target = { kind: 'workload', name: app } as const;
  const color = useAppColor(app);
  const label = `${app}: ${verdicts[verdict]}`;
  return (
    <ZoomedApp app={app} width={TILE.size} height={TILE.size}>
      <button
        type="button"
        tabIndex={isCopy ? 0 : -1}
        aria-label={label}
        aria-current={isCopy}
        title={label}
        data-tone={VERDICT_TONES[verdict]}
        className="loop-tile block size-full"
        style={{ color }}
        onClick={() => select(target)}
        {...(!isCopy && targetAttributes(target))}
      />
    </ZoomedApp>
  );
});

/** Hundreds of verdicts may change at once. */
const Tile = memo(function Tile({ verdict, ...rest }: TileProps): ReactNode {
  return <DrawnTile {...rest} verdict={useInTurn(verdict) ?? verdict} />;
});

const namespaceOf = ({ app }: { app: string }): string => app.slice(0, Math.max(0, app.indexOf('/'))) || 'default';

export function AppTiles({ opened }: { opened: string[] }): ReactNode {
  const words = useText().stage.graph.workload;
  const apps = usePaced(
    useDeep(
      ({ view }) =>
        view?.workloads.map((each) => ({ app: each.app, verdict: verdictOf(each, view.gauges.apps.get(each.app)) })) ??
        [],
    ),
    SLOW_PACE_MS,
  );
  return (
    <div
      // The wheel zooms, unless there are tiles to scroll to.
      onPointerEnter={({ currentTarget: list }) =>
        list.classList.toggle('nowheel', list.scrollHeight > list.clientHeight)
      }
      className="loop-card flex size-full cursor-default! flex-wrap content-start overflow-y-auto px-2.5 py-2"
      data-scroller
      style={{ columnGap: TILE.gap, rowGap: 2 * TILE.gap }}
    >
      {[...groupBy(apps, namespaceOf)].map(([namespace, own]) => {
        const inTrouble = own.filter(({ verdict }) => isTrouble(verdict)).length;
        return (
          <div
            key={namespace}
            role="group"
            aria-label={namespace}
            className="mr-3 flex flex-wrap"
            style={{ gap: TILE.gap }}
          >
            <span className="mr-1 flex max-w-56 min-w-30 gap-1.5 text-2xs whitespace-nowrap">
              <b className="truncate font-semibold">{namespace}</b>
              <span className={inTrouble > 0 ? 'font-semibold text-danger-ink' : 'text-muted'} style={{ minWidth: 66 }}>
                {inTrouble > 0 ? words.inTrouble(inTrouble) : words.apps(own.length)}
              </span>
            </span>
            {own.map(({ app, verdict }) => (
              <Tile key={app} app={app} verdict={verdict} isCopy={opened.includes(app)} />
            ))}
          </div>
        );
      })}
    </div>
  );
}
