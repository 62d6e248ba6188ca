import type { ReactNode } from 'react';
import type { ClusterView, PodView } from '../../engine/views/views';
import type { Catalog } from '../../text/catalog';
import { formatNumber } from '../../text/format';
import { select } from '../state/commands';
import { useDeep } from '../state/hooks/use-deep';
import { usePaced } from '../state/hooks/use-paced';
import type { Size } from '../state/hooks/use-size';
import { useText } from '../state/text';
import { Pods } from './Pods';

const MOST_PODS = 24;
/** Pending pods have no node, so they are drawn relative to a typical node of this size. */
const COMMON_NODE_CPU_MILLI = 4000;

/** Takes pods from each app in turn, so that a few of one app are not hidden by many of another. */
function someOf(pods: PodView[]): PodView[] {
  const counts = new Map<string, number>();
  const ranked = pods.map((pod) => {
    const rank = counts.get(pod.app) ?? 0;
    counts.set(pod.app, rank + 1);
    return { pod, rank };
  });
  const first = ranked.toSorted((one, other) => one.rank - other.rank).slice(0, MOST_PODS);
  const chosen = new Set(first.map(({ pod }) => pod));
  return pods.filter((pod) => chosen.has(pod));
}

function outlookOf({ totals, awaited }: ClusterView, t: Catalog): string {
  const words = t.stage.graph.pending;
  if (awaited.pods === 0) return words.stuck;
  const others = totals.pendingPods - awaited.pods;
  return others > 0 ? words.someStuck(others) : words.waitingForNodes(awaited.nodes);
}

export function PendingCard({ size }: { size: Size }): ReactNode {
  const t = useText();
  const words = t.stage.graph.pending;
  const waiting = usePaced(
    useDeep(({ view }) =>
      view?.totals.pendingPods
        ? {
            count: view.totals.pendingPods,
            pods: someOf(view.pendingPods),
            outlook: outlookOf(view, t),
            podToExplain: view.podToExplain,
          }
        : null,
    ),
  );
  const [first] = waiting?.pods ?? [];
  if (!waiting || !first) {
    return (
      <p className="flex h-full max-h-11 items-center justify-center rounded-xl border border-dashed border-line-strong bg-canvas px-2 text-center text-2xs text-muted">
        {words.none}
      </p>
    );
  }
  const podsHeight = Math.min(36, size.height - 56);
  const requested = waiting.pods.reduce((sum, pod) => sum + pod.requested.cpuMilli, 0);
  return (
    <div
      data-pending={waiting.count}
      className="relative flex size-full flex-col justify-center gap-1 rounded-xl border border-dashed border-warning bg-warning-soft px-3"
    >
      <button
        type="button"
        aria-label={`${words.label(waiting.count)}, ${waiting.outlook}`}
        className="absolute inset-0 rounded-xl"
        onClick={() => select({ kind: 'pod', name: waiting.podToExplain ?? first.name })}
      />
      <p className="flex justify-between font-semibold">
        {words.title} <span className="tabular-nums">{formatNumber(waiting.count)}</span>
      </p>
      {podsHeight > 0 && (
        <Pods
          pods={waiting.pods}
          cpuMilli={Math.max(COMMON_NODE_CPU_MILLI, requested)}
          area={{ width: size.width - 26, height: podsHeight }}
        />
      )}
      {size.height > 44 && <p className="truncate text-2xs text-warning-ink">{waiting.outlook}</p>}
    </div>
  );
}
