import { clsx } from 'clsx';
import { RefreshCw, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { WorkloadView } from '../../engine/views/views';
import type { Catalog } from '../../text/catalog';
import { formatNumber } from '../../text/format';
import { ControllerBadge } from '../kit/ControllerBadge';
import { useAppColor } from '../state/app-colors';
import { select } from '../state/commands';
import { useDeep } from '../state/hooks/use-deep';
import { usePaced } from '../state/hooks/use-paced';
import { usePlayground } from '../state/store';
import { useText } from '../state/text';
import { selectedName, workloadOf } from '../state/view-selectors';
import { CARD_HEIGHTS } from './layout';
import { countOtherApps, figuresOf } from './outline';

export function OtherWorkloads(): ReactNode {
  const { others } = useText().stage.graph.workload;
  const count = usePlayground(countOtherApps);
  return <p className="grid size-full place-items-center text-center text-2xs text-muted">{others(count)}</p>;
}

/** The text is truncated before the target, so that the target stays visible. */
function Figure({ text }: { text: string }): ReactNode {
  const [reading, target] = text.split(/(?= · )/);
  return (
    <span title={text} className="flex max-w-full min-w-0 text-2xs text-muted tabular-nums">
      <span className="truncate">{reading}</span>
      <span className="whitespace-pre">{target}</span>
    </span>
  );
}

function troubleOf({ podsRefused, job, contested }: WorkloadView, t: Catalog): { label: string; help: string } | null {
  const words = t.stage.graph.workload;
  if (podsRefused) return { label: words.refused, help: words.refusedHelp };
  if (job?.hasFailed) return { label: words.jobFailed, help: words.jobFailedHelp };
  return contested.length > 0 ? { label: words.contested, help: words.contestedHelp(contested) } : null;
}

export function WorkloadCard({ app, height }: { app: string; height: number }): ReactNode {
  const t = useText();
  const words = t.stage.graph.workload;
  const color = useAppColor(app);
  const selected = usePlayground((state) => selectedName(state, 'workload') === app);
  const shown = usePaced(
    useDeep(({ view }) => {
      const workload = workloadOf(view, app);
      if (!workload) return null;
      const { readyPods, replicas, autoscalers, rollingOut } = workload;
      const trouble = troubleOf(workload, t);
      return { readyPods, replicas, autoscalers, rollingOut, trouble, figures: figuresOf(workload, t) };
    }),
  );
  if (!shown) return null;
  const { readyPods, replicas, autoscalers, rollingOut, trouble, figures } = shown;
  const slash = app.indexOf('/');
  const roomy = height > CARD_HEIGHTS.short;
  // With the count beside the name, the figure gets the whole second line.
  const countsBelow = height === CARD_HEIGHTS.short && autoscalers.length > 1;
  const count = <span className="shrink-0 text-xs tabular-nums">{`${readyPods}/${replicas}`}</span>;
  const warning = trouble && (
    <span
      title={trouble.help}
      className="ml-auto flex shrink-0 items-center gap-1 text-2xs font-medium text-warning-ink"
    >
      <TriangleAlert aria-hidden className="size-3" />
      <span className={clsx(!roomy && 'sr-only')}>{trouble.label}</span>
    </span>
  );
  return (
    <button
      type="button"
      aria-pressed={selected}
      data-workload={app}
      onClick={() => select({ kind: 'workload', name: app })}
      className="graph-card flex size-full flex-col justify-center gap-px rounded-xl border bg-surface px-3 text-left"
    >
      <span className="flex w-full items-center gap-1">
        <span className="mr-0.5 size-2.5 shrink-0 rounded-[3px]" style={{ background: color }} />
        <span className="grow truncate font-semibold" title={app}>
          <span className="sr-only">{words.kind} </span>
          {app.slice(slash + 1)}
          {slash > 0 && <span className="text-2xs font-normal text-muted"> {app.slice(0, slash)}</span>}
        </span>
        {!roomy && !countsBelow && count}
        {!roomy && warning}
        {autoscalers.map((autoscaler) => (
          <ControllerBadge key={autoscaler} controller={autoscaler} />
        ))}
      </span>
      {height === CARD_HEIGHTS.short && (
        <span className="flex w-full items-baseline gap-2">
          {countsBelow && count}
          <Figure text={figures[0] ?? ''} />
        </span>
      )}
      {roomy && (
        <>
          <span className="mt-0.5 flex w-full items-center gap-1 whitespace-nowrap tabular-nums">
            <b className="font-semibold">{formatNumber(readyPods)}</b> {words.ofReady(replicas)}
            {rollingOut && (
              <RefreshCw role="img" aria-label={words.rollingOut} className="size-3 shrink-0 text-accent-ink">
                <title>{words.rollingOut}</title>
              </RefreshCw>
            )}
            {warning}
          </span>
          {figures.map((figure, line) => (
            <Figure key={line} text={figure} />
          ))}
        </>
      )}
    </button>
  );
}
