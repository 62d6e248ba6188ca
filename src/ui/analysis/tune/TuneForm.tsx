import { useId, type ReactNode } from 'react';
import { GOAL_PARTS } from '../../../analysis/goal';
import { DEFAULT_CANDIDATES, gridSize } from '../../../analysis/tune/grid';
import { parseValues, type Axis, type BadValue } from '../../../analysis/tune/knobs';
import type { Offer } from '../../../analysis/tune/offers';
import { planFor } from '../../../analysis/tune/search';
import type { Survey } from '../../../analysis/tune/trials';
import { halfWidth } from '../../kit/form/draft';
import { Button } from '../../kit/Button';
import { FieldError, Select, TextInput } from '../../kit/inputs';
import { GoalField, LengthField } from '../RunSettings';
import { useAnalysis } from '../analysis-store';
import { useAnalysisText } from '../text';
import { editKnob, startTuning, useTune, type KnobDraft } from './tune-store';

interface Row {
  offer: Offer;
  varies: boolean;
  text: string;
  values: string[] | BadValue;
}

function rowOf(offer: Offer, { varies = offer.suggested, text = offer.values.join(', ') }: KnobDraft = {}): Row {
  return { offer, varies, text, values: parseValues(offer.knob, halfWidth(text), offer.current) };
}

function KnobRow({ offer: { knob, current }, varies, text, values }: Row): ReactNode {
  const { tune } = useAnalysisText().analysis;
  const id = useId();
  const { label, help } = tune.knobs[knob];
  const error = Array.isArray(values) ? undefined : tune.badValue(values);
  return (
    <li className="flex flex-col gap-0.5">
      <div className="flex min-h-6 items-center gap-2" title={help}>
        <input
          id={id}
          type="checkbox"
          className="size-4 shrink-0 accent-accent"
          checked={varies}
          onChange={({ target }) => editKnob(knob, { varies: target.checked })}
        />
        <label htmlFor={id} className={varies ? 'font-medium' : undefined}>
          {label}
        </label>
        <span className="ml-auto text-xs text-muted">{tune.now(current)}</span>
      </div>
      {varies && (
        <div className="flex flex-col gap-1 pb-1 pl-6">
          <TextInput
            aria-label={tune.valuesOf(label)}
            aria-invalid={error !== undefined}
            aria-describedby={`${id}-e ${id}-h`}
            className="h-7! text-xs text-ellipsis"
            title={text}
            value={text}
            onChange={({ target }) => editKnob(knob, { text: target.value })}
          />
          <FieldError id={`${id}-e`} error={error} />
          <p id={`${id}-h`} className="text-2xs text-muted">
            {help}
          </p>
        </div>
      )}
    </li>
  );
}

interface TuneFormProps {
  survey: Survey | null;
  seconds: number;
  /** False while the survey is out of date. */
  isReady: boolean;
}

export function TuneForm({ survey, seconds, isReady }: TuneFormProps): ReactNode {
  const { tune, goal: goalTexts } = useAnalysisText().analysis;
  const chosenApp = useTune(({ app }) => app);
  const drafts = useTune((state) => state.drafts);
  const apps = survey?.apps ?? [];
  const subject = apps.find(({ app }) => app === chosenApp) ?? apps[0];
  const rows = subject?.offers.map((offer) => rowOf(offer, drafts[offer.knob])) ?? [];
  const varied = rows.filter(({ varies }) => varies);
  const axes = varied.flatMap(({ offer, values }): Axis[] =>
    Array.isArray(values) ? [{ knob: offer.knob, values }] : [],
  );
  const combinations = gridSize(axes);

  const start = (form: Element | null): void => {
    const mistake = form?.querySelector<HTMLElement>('[aria-invalid=true]');
    if (mistake) return mistake.focus();
    if (!survey || !subject) return undefined;
    const { goal } = useAnalysis.getState();
    return void startTuning(planFor(survey.scenario, subject, { goal, axes, maxCandidates: DEFAULT_CANDIDATES }));
  };
  return (
    <div data-tune-form className="flex min-h-0 flex-col bg-surface max-lg:border-b lg:border-r">
      <div className="relative flex flex-1 flex-col gap-2.5 p-4 lg:overflow-y-auto">
        <h3 className="text-base font-semibold">{tune.goal}</h3>
        <div className="grid grid-cols-2 gap-x-3 gap-y-2">
          {GOAL_PARTS.map((part) => (
            <GoalField key={part} part={part} text={goalTexts[part]} />
          ))}
          <LengthField seconds={seconds} />
        </div>
        <h3 className="text-base font-semibold">{tune.vary}</h3>
        {subject && apps.length > 1 && (
          <Select
            text={tune.app}
            options={apps.map(({ app }) => app)}
            value={subject.app}
            onChange={(app) => useTune.setState({ app, drafts: {} })}
          />
        )}
        <ul>
          {rows.map((row) => (
            <KnobRow key={row.offer.knob} {...row} />
          ))}
        </ul>
      </div>
      <div className="sticky bottom-0 flex items-center justify-between gap-3 border-t bg-surface px-4 py-2.5">
        <p className="text-xs text-muted">
          {subject &&
            (varied.length > 0 ? tune.size(Math.min(combinations, DEFAULT_CANDIDATES), combinations) : tune.chooseOne)}
        </p>
        <Button
          variant="primary"
          disabled={!isReady || varied.length === 0}
          onClick={({ currentTarget }) => start(currentTarget.closest('[data-tune-form]'))}
        >
          {tune.start}
        </Button>
      </div>
    </div>
  );
}
