import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { formatCpu, formatNumber } from '../../../text/format';
import { useAppColor } from '../../state/app-colors';
import { useDeep } from '../../state/hooks/use-deep';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { workloadOf } from '../../state/view-selectors';
import { Selectable } from '../Selectable';
import { Bar, toneOf } from '../gauges/Face';
import { HpaFace } from '../gauges/HpaFace';
import { VpaFace } from '../gauges/VpaFace';
import { canOpen, HEIGHTS, type Card, type CardSize } from '../layout/boxes';
import { APPS_PACE, PACE_MS } from '../pace';
import { textWidthOf } from '../text-width';
import { AppLine, AppName } from './AppLine';
import { VerdictMark } from './VerdictMark';
import { openPartOf, type AppFacts } from './app-facts';
import { useAppFacts } from './use-app-facts';
import { isTrouble } from './verdict';

/** In the place of a gauge: what a pod uses of its request. */
function Usage({ app, height }: { app: string; height: number }): ReactNode {
  const words = useText().stage.graph.workload;
  const [used, requested, ready] = usePaced(
    useDeep(({ view }) => {
      const workload = workloadOf(view, app);
      return [
        Math.round(workload?.used.cpuMilli ?? 0),
        Math.round(workload?.requested.cpuMilli ?? 0),
        workload?.readyPods,
      ] as const;
    }),
    PACE_MS,
  );
  const text =
    requested > 0 ? words.usage(formatCpu(used), formatCpu(requested)) : words.usageWithoutRequest(formatCpu(used));
  return (
    <div
      className="flex items-center gap-2 px-3 text-xs whitespace-nowrap text-muted tabular-nums @max-[11.5rem]:[&>.loop-bar]:hidden"
      style={{ height }}
    >
      {Boolean(ready) && requested > 0 && <Bar value={used / requested} />}
      <span className="truncate">{ready ? text : words.noUsage}</span>
    </div>
  );
}

const AUTOSCALERS = { hpa: 'HPA', vpa: 'VPA', mpa: 'MPA' } as const;

function AppGauges({ facts, size }: { facts: AppFacts; size: CardSize }): ReactNode {
  const t = useText();
  const { app, hpa, vpa } = facts;
  const selected = usePlayground(({ target }) => (target?.name === app ? target : null));
  const openPart = canOpen(size) ? openPartOf(facts, selected) : null;
  const propsOf = (part: 'hpa' | 'vpa', kind: string): { open: boolean; height: number; selected: boolean } => ({
    open: openPart === part,
    height: HEIGHTS[size][openPart === part ? 'open' : 'rest'],
    selected: selected?.kind === kind,
  });
  // Both parts of an MPA are one target.
  const kinds = [...new Set([hpa?.kind, vpa?.kind])].filter((kind) => kind !== undefined);
  if (kinds.length === 0) return <Usage app={app} height={HEIGHTS[size].rest} />;
  return kinds.map((kind) => (
    <Selectable
      key={kind}
      target={{ kind, name: app }}
      aria-label={t.stage.graph.gauges.label(AUTOSCALERS[kind], app)}
      data-state={(hpa?.kind === kind ? hpa : vpa)?.state}
      className={clsx('loop-gauge', canOpen(size) && 'loop-ruled')}
      style={toneOf(AUTOSCALERS[kind])}
    >
      {hpa?.kind === kind && <HpaFace facts={facts} hpa={hpa} {...propsOf('hpa', kind)} />}
      {vpa?.kind === kind && <VpaFace vpa={vpa} {...propsOf('vpa', kind)} />}
    </Selectable>
  ));
}

/** About the width of a letter in a card's title, its verdict and its count. */
const LETTER_WIDTHS = { name: 8.2, verdict: 6.6, count: 6.2 };

export function AppCard({
  card: { name: app, size, width },
}: {
  card: Pick<Card, 'name' | 'size' | 'width'>;
}): ReactNode {
  const { workload: words, verdicts } = useText().stage.graph;
  const color = useAppColor(app);
  const facts = useAppFacts(app, APPS_PACE);
  if (!facts) return null;
  if (size === 'line') return <AppLine facts={facts} className="size-full" />;
  const { verdict, readyPods, replicas } = facts;
  const isRoomy = size === 'roomy';
  const forName = 62 + textWidthOf(app.slice(app.indexOf('/') + 1), LETTER_WIDTHS.name);
  const needed = forName + textWidthOf(verdicts[verdict], LETTER_WIDTHS.verdict);
  const briefCount = formatNumber(readyPods) + words.afterReadyBriefly(readyPods, replicas);
  // Without a line of its own, the count takes the place of a verdict that is no trouble.
  const hasRoomForCount = forName + textWidthOf(briefCount, LETTER_WIDTHS.verdict) <= width;
  const showsCount = !isRoomy && hasRoomForCount && (!isTrouble(verdict) || needed > width || verdict === 'waiting');
  const longCount = formatNumber(readyPods) + words.afterReady(readyPods, replicas);
  const isLong = isRoomy && textWidthOf(longCount, LETTER_WIDTHS.count) <= width - 24;
  const count = (
    <span title={words.ready(readyPods, replicas)} className="truncate text-xs text-muted tabular-nums">
      <b className="font-semibold text-ink">{formatNumber(readyPods)}</b>
      {isLong ? words.afterReady(readyPods, replicas) : words.afterReadyBriefly(readyPods, replicas)}
    </span>
  );
  return (
    <Selectable
      target={{ kind: 'workload', name: app }}
      aria-label={words.label(app)}
      tabIndex={0}
      className="loop-card @container w-full self-start"
    >
      <div
        data-drag-handle
        className="nopan flex flex-col justify-center gap-0.5 px-3"
        style={{ height: HEIGHTS[size].heading }}
      >
        <span className="flex items-center gap-1.5">
          <AppName app={app} color={color} className="text-base" />
          {showsCount && <span className="ml-auto flex shrink-0">{count}</span>}
          <span className={clsx('shrink-0', !showsCount && 'ml-auto')}>
            <VerdictMark verdict={verdict} iconOnly={showsCount || needed > width} />
          </span>
        </span>
        {isRoomy && count}
      </div>
      <AppGauges facts={facts} size={size} />
    </Selectable>
  );
}
