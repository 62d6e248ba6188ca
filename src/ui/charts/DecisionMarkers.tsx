import { memo, type ReactNode } from 'react';
import type { Controller, Decision } from '../../engine/history/decision';
import { explain } from '../../text/explain/explain';
import { formatClock } from '../../text/format';
import { useDeep } from '../hooks/use-deep';
import { usePlayground, type PlaygroundState } from '../store/store';
import { useText } from '../text';
import { clusterByTime, controllerColor, offsetIn } from '../timeline/markers';
import { ownerOf } from '../why/feed-filter';
import { explainDecision, usePicked } from '../why/picked';
import type { Range } from './axes';

const PIXELS_PER_MARKER = 11;

interface MarkersProps {
  controllers: Controller[];
  /** Leaves out decisions about other apps. */
  app: string | undefined;
  range: Range;
  width: number;
}

function markedDecisions({ decisions, appColors }: PlaygroundState, { controllers, app }: MarkersProps): Decision[] {
  const apps = [...appColors.keys()];
  return decisions.filter(
    ({ acted, controller, subject }) =>
      acted && controllers.includes(controller) && (app === undefined || ownerOf(subject, apps, [])?.name === app),
  );
}

const decisionById = (id: number | undefined): Decision | undefined =>
  usePlayground.getState().decisions.find((decision) => decision.id === id);

export const DecisionMarkers = memo(function DecisionMarkers(props: MarkersProps): ReactNode {
  const t = useText();
  const { range, width } = props;
  const pickedId = usePicked(({ decision }) => decision?.id ?? -1);
  const markers = usePlayground(
    useDeep((state) =>
      clusterByTime(markedDecisions(state, props), ({ time }) => time, range, width / PIXELS_PER_MARKER).map(
        ({ first: { time, controller }, items }) => ({ time, controller, ids: items.map(({ id }) => id) }),
      ),
    ),
  );

  /** Pressing a merged marker again moves on to its next decision. */
  function pickNext(ids: number[]): void {
    const decision = decisionById(ids[(ids.indexOf(pickedId) + 1) % ids.length]);
    if (decision) explainDecision(decision);
  }

  function titleOf(id: number | undefined): string {
    const decision = decisionById(id);
    return decision ? explain(decision, t).title : '';
  }

  return markers.map(({ time, controller, ids }) => (
    <button
      key={ids[0]}
      type="button"
      aria-label={t.stage.charts.marker(t.common.controllers[controller], formatClock(time), ids.length)}
      aria-pressed={ids.includes(pickedId)}
      className="group absolute top-full grid h-4 w-3 -translate-1/2 place-items-center"
      style={{ left: offsetIn(range, time) }}
      onPointerEnter={({ currentTarget }) => (currentTarget.title = `${formatClock(time)} ${titleOf(ids[0])}`)}
      onClick={() => pickNext(ids)}
    >
      <span
        className="size-2 rounded-full ring-1 ring-surface group-hover:scale-150 group-aria-pressed:scale-125 group-aria-pressed:ring-2 group-aria-pressed:ring-ink"
        style={{ background: controllerColor(controller) }}
      />
    </button>
  ));
});
