import { useState, type ReactNode } from 'react';
import { formatDuration } from '../../../../kube/duration';
import { fieldsAt } from '../../../../kube/schema/plain-data';
import { SYSTEM_POD_CHOICES } from '../../../../scenario/cluster-spec';
import { checkScenarioDocument, SCENARIO_API_VERSION } from '../../../../scenario/scenario-document';
import { DEFAULT_START, formatStartTime } from '../../../../scenario/start-time';
import type { Catalog } from '../../../../text/catalog';
import { FormDialog } from '../../../kit/form/FormDialog';
import { NumberField, SelectField, SwitchField, TextField } from '../../../kit/form/fields';
import { Row } from '../../../kit/form/groups';
import { refused, type SubmitResult } from '../../../kit/form/submit-result';
import { revise } from '../../../state/commands';
import { usePlayground } from '../../../state/store';
import { useFullText } from '../../../state/full-text';
import { startingHere } from './start';

function buildStart(draft: unknown, t: Catalog): SubmitResult {
  const { fromHere, ...spec } = fieldsAt(draft);
  const checked = checkScenarioDocument({ apiVersion: SCENARIO_API_VERSION, kind: 'Scenario', spec });
  if (!checked.ok) return refused(checked.problems, t, (path) => path.slice(1));
  const { seed, duration, history, startTime, cluster } = checked.value;
  const afterwards = (): void => {
    const { scenario, config, view } = usePlayground.getState();
    const base = fromHere && config && view ? startingHere(scenario, config, view) : scenario;
    // If the user did not change it, it advances together with the set-up.
    const start = startTime === scenario.startTime ? base.startTime : startTime;
    revise({ ...base, seed, duration, history, startTime: start, cluster: { ...base.cluster, ...cluster } }, 0);
  };
  return { ok: true, changes: [], afterwards };
}

function initialDraft(): object {
  const { seed, duration, history, startTime, cluster } = usePlayground.getState().scenario;
  const times = { duration: formatDuration(duration), history: formatDuration(history) };
  return { seed, ...times, startTime, cluster: { systemPods: cluster.systemPods ?? 'all' } };
}

/** The settings that apply from 0:00, so changing one restarts the run. */
export function StartEditor(): ReactNode {
  const t = useFullText();
  const { start } = t.controls;
  const [initial] = useState(initialDraft);
  return (
    <FormDialog
      title={start.title}
      description={start.help}
      initial={initial}
      build={(draft) => buildStart(draft, t)}
      submitLabel={start.submit}
    >
      <SelectField
        at="cluster.systemPods"
        text={start.systemPods}
        options={SYSTEM_POD_CHOICES.map((value) => ({ value, label: start.systemPodChoices[value] }))}
      />
      <Row>
        <NumberField at="history" text={start.history} />
        <NumberField at="duration" text={start.duration} />
        <NumberField at="seed" text={start.seed} />
      </Row>
      <TextField at="startTime" text={start.startTime} placeholder={formatStartTime(DEFAULT_START)} />
      <SwitchField at="fromHere" text={start.fromHere} />
    </FormDialog>
  );
}
