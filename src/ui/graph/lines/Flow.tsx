import { clsx } from 'clsx';
import type { CSSProperties, ReactNode } from 'react';
import { formatCompact, formatNumber } from '../../../text/format';
import { useDeep } from '../../state/hooks/use-deep';
import { usePaced } from '../../state/hooks/use-paced';
import type { PlaygroundState } from '../../state/store';
import { callTarget } from '../../state/targets';
import { useText } from '../../state/text';
import { workloadOf } from '../../state/view-selectors';
import { Selectable } from '../Selectable';
import { isLosing, SLOW_MS } from '../apps/verdict';
import type { Point } from '../layout/boxes';
import type { Route } from '../layout/chains';
import { scriptedLoadsOf, shownRate } from '../load-rate';
import { SLOW_PACE_MS, USERS_PACE } from '../pace';
import { textWidthOf } from '../text-width';
import { FLOW_SIZES, flowPath } from './paths';
import { trafficOf } from './traffic';

const NARROWEST = 4;
/** The width that one row of dots takes. */
const LANE = 7;

const rounded = (rate: number): number => (rate >= 10 ? Math.round(rate) : Number(rate.toPrecision(2)));
const roughly = (rate: number): string => formatNumber(rounded(rate));

/** About the width of a letter in a label. */
const LETTER_WIDTH = 6.2;

interface Look {
  width: number;
  rate: number;
  failed: string | null;
  retries: string | null;
  pace: 'fast' | 'middling' | 'slow';
  isQueue: boolean;
}

/** Rounded to what is drawn, so that noise causes few renders. */
function lookOf(state: PlaygroundState, { from, to, source, target }: Route): Look {
  const { view, scenario } = state;
  const { rate, failed, retries, latencyMs } = trafficOf(view, from, to);
  const peak = Math.max(
    rate,
    1,
    ...scriptedLoadsOf(scenario).values(),
    ...(view?.flows ?? []).map((flow) => flow.rate),
  );
  const widest = Math.min(FLOW_SIZES[source.size].widest, FLOW_SIZES[target.size].widest);
  return {
    width: rate > 0 ? Math.round(NARROWEST + ((widest - NARROWEST) * rate) / peak) : 0,
    // As on the card of its Users, which leaves out noise.
    rate: rounded(from === null ? shownRate(state, to) + retries : rate),
    failed: isLosing(rate, rate - failed) ? roughly(failed) : null,
    retries: isLosing(rate, rate - retries) ? roughly(retries) : null,
    pace: latencyMs >= SLOW_MS ? 'slow' : latencyMs >= SLOW_MS / 4 ? 'middling' : 'fast',
    isQueue: typeof workloadOf(view, to)?.backlog === 'number',
  };
}

function Spill({ at: [x, y], gap, drop, text }: { at: Point; gap: number; drop: number; text: string }): ReactNode {
  const reach = Math.round(gap / 2);
  const path = `M0 0H${reach - drop / 2}Q${reach} 0 ${reach} ${drop}`;
  return (
    <div data-failing className="absolute" style={{ left: x, top: y }}>
      <svg aria-hidden className="loop-lines">
        <path d={path} className="loop-spill" />
      </svg>
      {[0.35, 0.68, 1].map((place) => (
        <span
          key={place}
          className="loop-diamond"
          style={{ offsetPath: `path('${path}')`, '--place': place } as CSSProperties}
        />
      ))}
      <span
        className={clsx(
          'loop-label -translate-x-1/2 font-semibold text-danger-ink',
          gap < 60 && 'max-w-min text-center text-2xs/3!',
        )}
        style={{ left: reach, top: drop + 13 }}
      >
        {text}
      </span>
    </div>
  );
}

/** Requests from Users or from a caller. Its width is the rate, and its dots are slow if the latency is high. */
export function Flow({ route, moves }: { route: Route; moves: boolean }): ReactNode {
  const { flows: words, users } = useText().stage.graph;
  const { width, rate, failed, retries, pace, isQueue } = usePaced(
    useDeep((state) => lookOf(state, route)),
    route.from === null ? USERS_PACE : SLOW_PACE_MS / 2,
  );
  const { from, to, source, target } = route;
  const { path, middle, end, leftward, spill, gap, aside } = flowPath(route);
  const lanes = Math.max(1, Math.floor(width / LANE));
  const unit = isQueue ? users.messages : users.requests;
  const rateText = `${formatNumber(rate)} ${unit}`;
  // Among small cards, a curved flow is one of a fan, whose others a label would cover.
  const hasRoom = source.size !== 'line' && target.size !== 'line' && (spill !== null || target.size !== 'tight');
  const drop = target.size === 'tight' ? 8 : 20;
  const summary = words.summary(rateText, failed, retries);
  const drawing = (
    <svg aria-hidden data-pace={pace} data-moves={moves} className="loop-lines loop-flow -z-1">
      <path
        d={path}
        strokeWidth={Math.max(2, width)}
        className={clsx('loop-ribbon', failed && !spill && 'loop-failing')}
      />
      {Array.from({ length: width > 0 ? lanes : 0 }, (_, lane) => {
        const style = {
          translate: `0 ${(lane - (lanes - 1) / 2) * (LANE - 0.5)}px`,
          '--start': `${lane * 5}px`,
        } as CSSProperties;
        const isRetries = retries !== null && lane === 0;
        return (
          <g key={lane} style={style}>
            <path d={path} className={clsx('loop-dots', isRetries && 'loop-rings')} />
            {isRetries && <path d={path} className="loop-dots loop-holes" />}
          </g>
        );
      })}
      {gap > 0 && <path d={`M${end[0] - 11} ${end[1]}h11`} strokeWidth={Math.max(5, width)} className="loop-ribbon" />}
      <path
        d={leftward ? `M${end[0] + 9} ${end[1] - 4.5}l-5 4.5 5 4.5` : `M${end[0] - 9} ${end[1] - 4.5}l5 4.5-5 4.5`}
        className="loop-chevron"
      />
    </svg>
  );
  const labelAt = { left: middle[0], top: middle[1] - (gap > 0 ? Math.max(width, 8) / 2 + 9 : 0) };
  // The card of its Users has the same figure, unless there are retries.
  const figures = from !== null || retries !== null ? [formatNumber(rate), formatCompact(rate)] : [];
  const labels = gap >= 60 ? [rateText, `${formatCompact(rate)} ${unit}`, ...figures] : figures;
  const label =
    hasRoom && gap > 0 && (labels.find((text) => textWidthOf(text, LETTER_WIDTH) <= gap - 4) ?? figures.at(-1));
  return (
    <div data-flow={`${from ?? ''}>${to}`} data-retrying={retries !== null}>
      {from === null ? (
        drawing
      ) : (
        <div className="loop-call">
          {drawing}
          <Selectable
            target={callTarget(from, to)}
            aria-label={`${words.call(from, to)}, ${summary}`}
            title={`${words.call(from, to)}, ${summary}`}
            className="pointer-events-auto absolute h-6 -translate-1/2 cursor-pointer rounded-md"
            style={{ left: middle[0], top: middle[1], width: Math.max(24, gap - 8) }}
          />
        </div>
      )}
      {label && (
        <span
          title={summary}
          className="loop-label pointer-events-auto -translate-x-1/2 text-2xs! text-muted"
          style={labelAt}
        >
          {label}
        </span>
      )}
      {aside && (
        <span
          title={summary}
          className="loop-label pointer-events-auto -translate-x-full text-2xs! text-muted"
          style={{ left: aside[0], top: aside[1] }}
        >
          {rateText}
        </span>
      )}
      {failed && spill && (
        <Spill at={[spill[0], spill[1] + width / 2 + 2]} gap={gap} drop={drop} text={words.fail(failed)} />
      )}
    </div>
  );
}
