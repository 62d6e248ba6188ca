import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import type { ClusterView } from '../../../engine/views/views';
import type { CoreCatalog } from '../../../text/english-core';
import type { TermId } from '../../../text/en/workshop-glossary';
import { formatDollars, formatLatency, formatPercent } from '../../../text/format';
import { useGuessing, usePointed } from '../../state/guide';
import { useDeep } from '../../state/hooks/use-deep';
import { usePaced } from '../../state/hooks/use-paced';
import { useText } from '../../state/text';
import { answersSlowly } from '../apps/verdict';
import { CLUSTER_PACE, PACE_MS } from '../pace';
import { headlineOf } from './situation';

interface Stat {
  term: TermId;
  label: string;
  value: string;
  worrying: boolean;
}

function statsOf(
  { totals: { servedPercent, latencyMs, costPerHour }, workloads }: ClusterView,
  t: CoreCatalog,
): Stat[] {
  const words = t.stage.graph.stats;
  const cost = { term: 'cost', label: words.cost, value: formatDollars(costPerHour), worrying: false } as const;
  if (!workloads.some(({ offered, backlog }) => offered > 0 && backlog === null)) return [cost];
  // Rounded down, so that 100% is shown only when nothing is lost.
  const served = Math.floor(servedPercent + 0.01);
  return [
    { term: 'served', label: words.served, value: formatPercent(served), worrying: served < 99 },
    { term: 'p95', label: words.latency, value: formatLatency(latencyMs), worrying: workloads.some(answersSlowly) },
    cost,
  ];
}

export function Stats({ className }: { className: string }): ReactNode {
  const t = useText();
  const stats = usePaced(
    useDeep(({ view }) => (view ? statsOf(view, t) : [])),
    PACE_MS,
  );
  return (
    <dl data-stats data-terms tabIndex={0} className={clsx('flex rounded-md whitespace-nowrap', className)}>
      {stats.map(({ term, label, value, worrying }) => (
        <div key={term} data-term={term} className="flex flex-row-reverse gap-1">
          <dt className="text-muted">{label}</dt>
          <dd className={clsx('font-semibold tabular-nums', worrying && 'text-danger-ink')}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Sentence({ className }: { className: string }): ReactNode {
  const t = useText();
  const guessing = useGuessing((state) => state.guessing);
  const point = usePointed((state) => state.point);
  const [lead, detail] = usePaced(
    useDeep(({ view, config }) =>
      view && !guessing ? headlineOf(view, config?.faults ?? [], t, point) : t.stage.graph.headline.question,
    ),
    CLUSTER_PACE,
  );
  return (
    <p data-headline title={`${lead} ${detail}`} className={className}>
      <b className="font-semibold">{lead}</b> {detail}
    </p>
  );
}

/** Its height is fixed, so that a longer sentence does not move the graph. On a phone the figures go elsewhere. */
export function Headline({ phone, hidden }: { phone: boolean; hidden: boolean }): ReactNode {
  if (phone)
    return <Sentence className={hidden ? 'sr-only' : 'mx-3 mt-1.5 line-clamp-2 h-9 shrink-0 text-sm/[1.125rem]'} />;
  return (
    <div className="flex h-11 shrink-0 items-center justify-between gap-6 px-6 pt-1">
      <Sentence className="line-clamp-2 text-sm/[1.125rem] @4xl:text-base/[1.125rem] @5xl:text-[0.9375rem]/[1.125rem]" />
      <Stats className="shrink-0 gap-4 @5xl:gap-5" />
    </div>
  );
}
