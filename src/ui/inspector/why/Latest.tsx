import { useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Decision } from '../../../engine/history/decision';
import { AUTOSCALERS, isAutoscalerAction } from '../../charts/timeline/markers';
import { usePaced } from '../../state/hooks/use-paced';
import { useSteady } from '../../state/hooks/use-steady';
import type { PlaygroundState } from '../../state/store';
import { useText } from '../../state/text';
import { isPlayingFast } from '../../state/view-selectors';
import { Hint, Section } from '../parts/layout';
import { Explained, ExplainedBriefly } from './Explained';

/** While playing, a new decision stays this long so that it can be read. */
const READING_MS = 3000;
const PACE_MS = 250;

const isNews = (decision: Decision): boolean =>
  isAutoscalerAction(decision) ||
  (decision.acted && decision.controller === 'Kubelet') ||
  decision.reason === 'CapacityArrived';

/** The latest action of an autoscaler or, if none has acted, the latest reason for doing nothing, or else GKE's own work. */
function latestOf({ decisions, time }: PlaygroundState): Decision | undefined {
  return (
    decisions.findLast((decision) => decision.time <= time && isNews(decision)) ??
    decisions.findLast((decision) => decision.time <= time && AUTOSCALERS.includes(decision.controller)) ??
    decisions.findLast((decision) => decision.time <= time && decision.controller === 'Cloud')
  );
}

export function Latest(): ReactNode {
  const words = useText().why;
  const [playing, isFast] = usePaced(
    useShallow((state) => [state.playing, isPlayingFast(state)]),
    0,
  );
  const [pointedAt, setPointedAt] = useState(false);
  const decision = useSteady(usePaced(latestOf, PACE_MS), !playing ? 0 : pointedAt ? Infinity : READING_MS);
  // At high speed the steps would be out of date before they were read.
  const Shown = isFast ? ExplainedBriefly : Explained;
  return (
    <div onPointerEnter={() => setPointedAt(true)} onPointerLeave={() => setPointedAt(false)}>
      <Section>
        <p className="text-xs text-muted">{words.latest}</p>
        {decision ? <Shown finding={decision} /> : <Hint>{words.nothingYet}</Hint>}
      </Section>
    </div>
  );
}
