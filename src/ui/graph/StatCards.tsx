import { clsx } from 'clsx';
import { memo, type ReactNode } from 'react';
import type { ClusterView } from '../../engine/views/views';
import type { Catalog } from '../../text/catalog';
import type { TermId } from '../../text/en/workshop-glossary';
import { formatDollars, formatLatency, formatNumber, formatPercent } from '../../text/format';
import { useDeep } from '../state/hooks/use-deep';
import { usePaced } from '../state/hooks/use-paced';
import { useText } from '../state/text';

interface Stat {
  label: string;
  term: TermId;
  value: string;
  worrying: boolean;
}

const NO_VALUE = '–';
const SLOW_MS = 1000;

function statsOf({ totals, workloads }: ClusterView, t: Catalog): Stat[] {
  const words = t.stage.graph.stats;
  const { servedPercent, latencyMs, pendingPods, used, requested, costPerHour } = totals;
  const hasTraffic = workloads.some(({ offered, backlog }) => offered > 0 && backlog === null);
  // Rounded down, so that 100% is shown only when nothing is lost.
  const served = Math.floor(servedPercent + 0.01);
  const cpuPercent = (100 * used.cpuMilli) / requested.cpuMilli;
  return [
    {
      label: words.served,
      term: 'served',
      value: hasTraffic ? formatPercent(served) : NO_VALUE,
      worrying: hasTraffic && served < 99,
    },
    {
      label: words.latency,
      term: 'p95',
      value: hasTraffic ? formatLatency(latencyMs) : NO_VALUE,
      worrying: latencyMs >= SLOW_MS,
    },
    { label: words.pending, term: 'pending', value: formatNumber(pendingPods), worrying: pendingPods > 0 },
    {
      label: words.cpu,
      term: 'usedShare',
      value: requested.cpuMilli > 0 ? formatPercent(cpuPercent) : NO_VALUE,
      worrying: false,
    },
    { label: words.cost, term: 'cost', value: words.perHour(formatDollars(costPerHour)), worrying: false },
  ];
}

const StatCard = memo(function StatCard({ label, term, value, worrying }: Stat): ReactNode {
  return (
    <div
      data-term={term}
      className="flex grow basis-[30%] flex-col justify-between rounded-xl border bg-surface px-2 py-1.5 @md:basis-auto @2xl:basis-0 @2xl:px-3"
    >
      <dt className="text-2xs text-muted @max-md:whitespace-nowrap @2xl:whitespace-nowrap">{label}</dt>
      <dd
        className={clsx('text-[1.0625rem]/6 font-bold whitespace-nowrap tabular-nums', worrying && 'text-warning-ink')}
      >
        {value}
      </dd>
    </div>
  );
});

export function StatCards(): ReactNode {
  const t = useText();
  const stats = usePaced(useDeep(({ view }) => (view ? statsOf(view, t) : [])));
  return (
    <dl data-stats data-terms tabIndex={0} className="mx-4 mt-3 flex gap-1.5 rounded-xl @max-md:flex-wrap @2xl:gap-2">
      {stats.map((stat) => (
        <StatCard key={stat.label} {...stat} />
      ))}
    </dl>
  );
}
