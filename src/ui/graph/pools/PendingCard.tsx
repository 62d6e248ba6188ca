import { clsx } from 'clsx';
import { sumBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { ClusterView, PodView } from '../../../engine/views/views';
import { GI } from '../../../kube/quantity';
import type { CoreCatalog } from '../../../text/english-core';
import { formatCpu, formatMemory, formatNumber } from '../../../text/format';
import { appColor } from '../../state/app-colors';
import { useGuessing } from '../../state/guide';
import { useDeep } from '../../state/hooks/use-deep';
import { usePaced } from '../../state/hooks/use-paced';
import { useSize, type Size } from '../../state/hooks/use-size';
import { usePlayground, type PlaygroundState } from '../../state/store';
import { useText } from '../../state/text';
import { selectedName, workloadOf } from '../../state/view-selectors';
import { CLUSTER_PACE } from '../pace';
import { resourceOf, useDrawing, type Layer } from './drawing';
import { Pod } from './Pod';
import './pools.css';
import { selectable } from './selectable';

const TARGET = { kind: 'pending', name: '' } as const;
const MOST_PODS = 60;
const MOST_APPS = 3;
/** A longer figure leaves no room for the caption. */
const MOST_WITH_CAPTION = 99;
const NARROWEST_POD = 7;
const LOWEST_POD = 11;
const GAP = 2;
/** Pods are measured against this node while the cluster has none. */
const COMMON_NODE = { cpuMilli: 3920, memoryBytes: 13 * GI };

/** A pod's share of a node of the pool that its app runs in, or else of the pool that is growing. */
function measure(state: PlaygroundState, layer: Layer, { name, app, requested }: PodView) {
  const { view, nodeColumns } = state;
  const growing = view?.pools.filter(({ bootingNodes }) => bootingNodes > 0).map((pool) => pool.name) ?? [];
  const pool = [...(workloadOf(view, app)?.pools ?? []), ...growing, ...nodeColumns.keys()].find(
    (candidate) => nodeColumns.get(candidate)?.allocatable,
  );
  const resource = resourceOf(state, layer, pool);
  const room = nodeColumns.get(pool ?? '')?.allocatable ?? COMMON_NODE;
  const amount = resource === 'cpuMilli' ? formatCpu(requested.cpuMilli) : formatMemory(requested.memoryBytes);
  return { name, app, amount, share: requested[resource] / room[resource] };
}

/** What follows the number of pods. While a question is open it does not tell how many nodes are coming. */
function captionOf({ totals, awaited }: ClusterView, guessing: boolean, t: CoreCatalog): string {
  const words = t.stage.pools.pending;
  const pods = totals.pendingPods;
  return awaited.pods === pods && !guessing ? words.awaitNodes(pods, awaited.nodes) : words.fitNowhere(pods);
}

/** The rows that these widths wrap into. */
function countRows(widths: number[], room: number): number {
  let [rows, x] = [1, 0];
  for (const width of widths) {
    if (x + width > room) [rows, x] = [rows + 1, 0];
    x += width;
  }
  return rows;
}

interface Waiting {
  count: number;
  pods: ReturnType<typeof measure>[];
  apps: { app: string; count: number }[];
}

/** Each pod at its size if all fit, and otherwise a count for each app. */
function WaitingPods({ count, pods, apps, area }: Waiting & { area: Size }): ReactNode {
  const { pending: words, pod: podWords } = useText().stage.pools;
  const colors = usePlayground((state) => state.appColors);
  const selected = usePlayground((state) => selectedName(state, 'pod'));
  const roomWidth = useDrawing((drawing) => drawing.roomWidth);
  const widths = pods.map(({ share }) => Math.min(area.width, Math.max(NARROWEST_POD, Math.round(share * roomWidth))));
  const rows = countRows(widths, area.width);
  const height = Math.min(28, Math.floor((area.height + GAP) / rows) - GAP);
  if (pods.length === count && height >= LOWEST_POD) {
    return (
      <div
        className="flex h-full flex-wrap content-center"
        style={{ rowGap: GAP, ['--pod-height' as string]: `${height}px` }}
      >
        {pods.map(({ name, app, amount }, index) => (
          <Pod
            key={name}
            name={name}
            app={app}
            status="pending"
            color={appColor(colors, app)}
            width={`${widths[index]}px`}
            selected={name === selected}
            words={podWords}
          >
            {(widths[index] ?? 0) >= 64 && height >= 16 ? amount : undefined}
          </Pod>
        ))}
      </div>
    );
  }
  const listed = apps.slice(0, area.width < 180 ? 1 : apps.length > MOST_APPS ? MOST_APPS - 1 : MOST_APPS);
  const rest = count - sumBy(listed, (app) => app.count);
  return (
    <p className="flex h-full items-center gap-2.5 text-xs text-muted">
      {listed.map(({ app, count: waiting }) => (
        <span key={app} className="flex min-w-0 items-center gap-1">
          <span
            data-status="pending"
            className="pod-block size-3.5! shrink-0"
            style={{ color: appColor(colors, app) }}
          />
          <span className="truncate">{app}</span>{' '}
          <b className="font-semibold text-ink tabular-nums">{formatNumber(waiting)}</b>
        </span>
      ))}
      {rest > 0 && <span className="tabular-nums">{words.more(rest)}</span>}
    </p>
  );
}

/** The pods that have no node. It fills the box that it is given. */
export function PendingCard({ compact = false, phone = false }: { compact?: boolean; phone?: boolean }): ReactNode {
  const t = useText();
  const words = t.stage.pools.pending;
  const layer = useDrawing((drawing) => drawing.layer);
  const guessing = useGuessing((state) => state.guessing);
  const selected = usePlayground(({ target }) => target?.kind === 'pending');
  const [areaRef, area] = useSize();
  const waiting = usePaced(
    useDeep((state) => {
      const { view } = state;
      if (!view?.totals.pendingPods) return null;
      const count = view.totals.pendingPods;
      return {
        count,
        caption: captionOf(view, guessing, t),
        pods: count <= MOST_PODS ? view.pendingPods.map((pod) => measure(state, layer, pod)) : [],
        apps: view.workloads
          .filter(({ pendingPods }) => pendingPods > 0)
          .map(({ app, pendingPods }) => ({ app, count: pendingPods }))
          .toSorted((first, second) => second.count - first.count)
          .slice(0, MOST_APPS + 1),
      };
    }),
    CLUSTER_PACE,
  );
  if (!waiting) {
    return (
      <div className="flex size-full items-center">
        <div
          {...selectable(TARGET, words.title, selected)}
          data-count={0}
          className="pending-card grid h-9 max-h-full w-full place-items-center border-dashed border-line-strong px-2 text-center text-xs/3.5 text-muted"
        >
          {words.none}
        </div>
      </div>
    );
  }
  const { count, caption } = waiting;
  return (
    <div className="flex size-full items-center">
      <div
        {...selectable(TARGET, words.label(count), selected)}
        data-count={count}
        className={clsx(
          'pending-card flex size-full flex-col bg-surface px-3 shadow-xs',
          compact ? 'gap-0.5 py-1.5' : 'gap-1 py-2',
        )}
      >
        <p className="flex items-baseline justify-between gap-2 whitespace-nowrap">
          <span data-term="pending" className="text-base font-semibold">
            {words.title}
          </span>
          <span className="truncate text-xs text-muted">
            <b className="font-semibold text-ink tabular-nums">{formatNumber(count)}</b>{' '}
            {phone || count > MOST_WITH_CAPTION ? words.pods(count) : caption}
          </span>
        </p>
        <div ref={areaRef} className="-mr-0.5 min-h-0 grow">
          {area.width > 0 && <WaitingPods {...waiting} area={area} />}
        </div>
      </div>
    </div>
  );
}
