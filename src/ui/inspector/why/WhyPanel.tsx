import { clsx } from 'clsx';
import { LocateFixed, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Decision, Subject } from '../../../engine/history/decision';
import { formatClock } from '../../../text/format';
import { AUTOSCALERS, isAutoscalerAction } from '../../charts/timeline/markers';
import { Button, IconButton } from '../../kit/Button';
import { select } from '../../state/commands';
import { usePaced } from '../../state/hooks/use-paced';
import { useSteady } from '../../state/hooks/use-steady';
import { goToDecision, unpick, usePicked } from '../../state/picked';
import { usePlayground, type PlaygroundState } from '../../state/store';
import { useText } from '../../state/text';
import { isSameSubject } from '../../state/view-selectors';
import { ExplanationCard } from './ExplanationCard';
import { Feed } from './Feed';

/** While playing, a new decision stays this long so that it can be read, and live figures change this often. */
const READING_MS = 3000;
const REFRESH_MS = 250;

function Frame({ heading, children }: { heading: ReactNode; children: ReactNode }): ReactNode {
  return (
    <>
      <div className="flex h-7 shrink-0 items-center gap-1 pr-3 pl-4 text-xs text-muted">{heading}</div>
      <div
        tabIndex={0}
        className="grid min-h-0 grid-cols-1 content-start gap-2 overflow-y-auto mask-b-from-[calc(100%-10px)] px-3 pb-2.5 -outline-offset-2"
      >
        {children}
      </div>
    </>
  );
}

const Hint = ({ text }: { text: string }): ReactNode => (
  <p className="rounded-xl border border-dashed border-line-strong p-3 text-muted">{text}</p>
);

function ClearButton(): ReactNode {
  return <IconButton size="small" icon={X} label={useText().why.clear} onClick={() => select(null)} />;
}

const isNews = (decision: Decision): boolean =>
  isAutoscalerAction(decision) ||
  (decision.acted && decision.controller === 'Kubelet') ||
  decision.evidence.kind === 'world.capacity-arrived';

/** The latest action of an autoscaler or, if none has acted, the latest reason for doing nothing. */
function latestOf({ decisions, time }: PlaygroundState): Decision | undefined {
  return (
    decisions.findLast((decision) => decision.time <= time && isNews(decision)) ??
    decisions.findLast((decision) => decision.time <= time && AUTOSCALERS.includes(decision.controller))
  );
}

function Latest(): ReactNode {
  const words = useText().why;
  const playing = usePlayground((state) => state.playing);
  const [pointedAt, setPointedAt] = useState(false);
  const decision = useSteady(usePaced(latestOf), !playing ? 0 : pointedAt ? Infinity : READING_MS);
  return (
    <Frame heading={<h2>{words.latest}</h2>}>
      {decision ? (
        <div onPointerEnter={() => setPointedAt(true)} onPointerLeave={() => setPointedAt(false)}>
          <ExplanationCard finding={decision} />
        </div>
      ) : (
        <Hint text={words.nothingYet} />
      )}
    </Frame>
  );
}

function Picked({ decision }: { decision: Decision }): ReactNode {
  const words = useText().why;
  const heading = (
    <>
      <h2 className="grow truncate">{words.picked}</h2>
      <Button size="small" variant="ghost" icon={LocateFixed} onClick={() => goToDecision(decision)}>
        {words.goTo(formatClock(decision.time))}
      </Button>
      <Button size="small" variant="ghost" onClick={unpick}>
        {words.explainNow}
      </Button>
      <ClearButton />
    </>
  );
  return (
    <Frame key={decision.id} heading={heading}>
      <ExplanationCard finding={decision} />
    </Frame>
  );
}

function Selected({ subject }: { subject: Subject }): ReactNode {
  const words = useText().why;
  const { findings, exists } =
    usePaced(
      ({ inspection }) => (inspection && isSameSubject(inspection.subject, subject) ? inspection : null),
      REFRESH_MS,
    ) ?? {};
  // The subject may not exist yet: the engine has not reached the time or applied the action.
  const isBehind = usePlayground(({ unconfirmed, seekingTo }) => unconfirmed.length > 0 || seekingTo !== null);
  const heading = (
    <>
      <h2 className="grow truncate">
        {words.kinds[subject.kind]} <b className="font-semibold text-ink">{subject.name}</b>
      </h2>
      <ClearButton />
    </>
  );
  return (
    <Frame heading={heading}>
      {findings?.length === 0 && !isBehind && <Hint text={exists ? words.nothingToSay : words.absent} />}
      {findings?.map((finding, index) => (
        <ExplanationCard key={index} finding={finding} live leading={index === 0} />
      ))}
    </Frame>
  );
}

export function WhyPanel(): ReactNode {
  const words = useText().why;
  const picked = usePicked((state) => state.decision);
  const selection = usePlayground((state) => state.selection);

  const live = picked ? null : selection;
  // Picked decisions share one height, or the feed would jump under the pointer at each click.
  return (
    <div className="flex h-full flex-col">
      <section
        aria-label={words.label}
        className={clsx('flex shrink-0 flex-col', picked ? 'h-3/5' : live ? 'max-h-3/4' : 'max-h-3/5')}
      >
        {picked && <Picked decision={picked} />}
        {live && <Selected key={`${live.kind} ${live.name}`} subject={live} />}
        {!picked && !live && <Latest />}
      </section>
      <Feed />
    </div>
  );
}
