import { clsx } from 'clsx';
import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { KNOBS } from '../../../analysis/tune/knobs';
import { configurationOf } from '../../../kubectl/export';
import { holdsOnEverySeed, type Point } from '../../../analysis/tune/search';
import { describeStanding, formatShown, HEADLINE_FIGURES, roleOf } from '../../../text/explain/analysis';
import { openAsWork } from '../../files/session/open';
import { Button } from '../../kit/Button';
import { Chip } from '../../kit/Chip';
import { showToast } from '../../kit/overlays/toasts';
import { pinBaseline, useAnalysis } from '../analysis-store';
import { displaceBaseline } from '../compare/displace-baseline';
import { exportChanges } from '../export-changes';
import { loadAnalysis } from '../load-analysis';
import { Section } from '../parts';
import { useAnalysisText } from '../text';
import { withCandidate, type TuningResult } from './tune-store';

/** A short run with a spike favours a higher minimum, so the idle cost is shown too. */
const FIGURES = [...HEADLINE_FIGURES, 'costPerHour'] as const;

export function PointCard({ point, result }: { point: Point; result: TuningResult }): ReactNode {
  const { plan, tuning, origin } = result;
  const t = useAnalysisText();
  const { tune, figures } = t.analysis;
  const { choice } = point;
  const present = tuning.points.find(({ id }) => id === 0);
  const isPresent = point === present;
  const meets = holdsOnEverySeed(point, plan.goal);

  const open = (afterwards: () => void): void =>
    void withCandidate(plan, choice, ({ scenario }) => openAsWork(scenario, afterwards, origin));
  const exportIt = (): void =>
    void withCandidate(plan, choice, ({ config }) => exportChanges({ before: configurationOf(origin), after: config }));
  const compare = (): void =>
    displaceBaseline(plan.study.scenario, () => {
      pinBaseline(plan.study.scenario, origin);
      useAnalysis.setState({ tab: 'compare' });
      void loadAnalysis();
    });
  const standing = (
    <span
      className={clsx(
        'mr-auto rounded-full px-2 text-xs/5 font-medium',
        meets ? 'bg-good-soft text-good-ink' : 'bg-warning-soft text-warning-ink',
      )}
    >
      {tune.columns.goal}: {describeStanding(point, plan.goal, t)}
    </span>
  );
  return (
    <Section title={tune.roles[roleOf(point, tuning)]} beside={standing}>
      <ul className="flex flex-wrap gap-1.5">
        {isPresent && <li className="text-muted">{tune.noChanges}</li>}
        {KNOBS.filter((knob) => choice[knob] !== undefined).map((knob) => (
          <li key={knob} className="flex max-w-full">
            <Chip className="flex-wrap">
              {tune.knobs[knob].label} {plan.current[knob]} → <b className="font-semibold text-ink">{choice[knob]}</b>
            </Chip>
          </li>
        ))}
      </ul>
      <div className="flex flex-wrap items-end justify-between gap-3">
        <dl className="flex flex-wrap gap-x-5 gap-y-1 tabular-nums">
          {FIGURES.map((name) => (
            <div key={name} data-figure={name}>
              <dt className="text-xs text-muted">{figures[name]}</dt>
              <dd className="text-[1rem] font-bold">{formatShown(point.figures, name, t)}</dd>
              {present && (
                <dd className={clsx('text-xs text-muted', isPresent && 'invisible')}>
                  {tune.now(formatShown(present.figures, name, t))}
                </dd>
              )}
            </div>
          ))}
        </dl>
        <div className="flex flex-wrap gap-2">
          <Button disabled={isPresent} onClick={exportIt}>
            {tune.export}
          </Button>
          <Button disabled={isPresent} onClick={() => open(compare)}>
            {tune.compare}
          </Button>
          <Button variant="primary" icon={Play} onClick={() => open(() => showToast({ message: tune.opened }))}>
            {tune.open}
          </Button>
        </div>
      </div>
    </Section>
  );
}
