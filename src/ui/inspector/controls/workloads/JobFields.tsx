import { useState, type ReactNode } from 'react';
import { IGNORE_DISRUPTIONS } from '../../../../kube/objects/jobs';
import { Scope, useField } from '../../../kit/form/context';
import { listOf, parseNumber, textOf, valueAt } from '../../../kit/form/draft';
import { NumberField, SelectField, SwitchField, TextField, TypedField } from '../../../kit/form/fields';
import { Disclosure, ListField, Row } from '../../../kit/form/groups';
import { Select } from '../../../kit/inputs';
import { useFullText } from '../../../state/full-text';

const OOM_EXIT_CODE = 137;

const parseCodes = (typed: string): unknown[] =>
  typed
    .split(/[\s,、]+/)
    .filter(Boolean)
    .map(parseNumber);

function FailureRuleFields(): ReactNode {
  const { jobs } = useFullText().controls;
  const { value: rule, set } = useField('');
  const operator = textOf(valueAt(rule, 'onExitCodes.operator'));
  const choose = (chosen: string): void => {
    const onExitCodes = { values: [OOM_EXIT_CODE], ...(valueAt(rule, 'onExitCodes') as object), operator: chosen };
    const { onPodConditions } = IGNORE_DISRUPTIONS;
    set({ action: valueAt(rule, 'action'), ...(chosen ? { onExitCodes } : { onPodConditions }) });
  };
  const options = [
    { value: '', label: jobs.matches.disruption },
    { value: 'In', label: jobs.matches.In },
    { value: 'NotIn', label: jobs.matches.NotIn },
  ];
  return (
    <Row>
      <Select text={jobs.match} options={options} value={operator} onChange={choose} />
      {operator && (
        <TypedField
          at="onExitCodes.values"
          text={jobs.exitCodes}
          parse={parseCodes}
          format={(codes) => listOf(codes).map(textOf).join(', ')}
        />
      )}
      <SelectField at="action" text={jobs.action} options={['Ignore', 'Count', 'FailJob']} />
    </Row>
  );
}

/** In the scope of a Job's spec. */
function RunFields(): ReactNode {
  const { workload, jobs } = useFullText().controls;
  const hasPolicy = useField('podFailurePolicy').value !== undefined;
  const [startsOpen] = useState(hasPolicy);
  return (
    <>
      <Row>
        <NumberField at="parallelism" text={workload.parallelism} placeholder="1" />
        <NumberField at="completions" text={workload.completions} />
        <NumberField at="backoffLimit" text={workload.backoffLimit} placeholder="6" />
        <NumberField at="activeDeadlineSeconds" text={jobs.activeDeadline} />
      </Row>
      <Disclosure label={jobs.failures} open={startsOpen}>
        <Row>
          <SelectField at="template.spec.restartPolicy" text={jobs.restartPolicy} options={['Never', 'OnFailure']} />
          <SelectField
            at="podReplacementPolicy"
            text={jobs.replacement}
            options={['TerminatingOrFailed', 'Failed']}
            absent={hasPolicy ? 'Failed' : 'TerminatingOrFailed'}
          />
        </Row>
        <ListField at="podFailurePolicy.rules" text={jobs.failurePolicy} newItem={IGNORE_DISRUPTIONS}>
          <FailureRuleFields />
        </ListField>
      </Disclosure>
    </>
  );
}

export function JobFields(): ReactNode {
  const { workload } = useFullText().controls;
  return (
    <>
      <RunFields />
      <SwitchField at="suspend" text={workload.suspend} />
    </>
  );
}

export function CronJobFields(): ReactNode {
  const { workload, jobs } = useFullText().controls;
  return (
    <>
      <Row>
        <TextField at="schedule" text={workload.schedule} />
        <TextField at="timeZone" text={jobs.timeZone} placeholder="UTC" />
        <SelectField
          at="concurrencyPolicy"
          text={workload.concurrency}
          options={['Allow', 'Forbid', 'Replace']}
          absent="Allow"
        />
        <NumberField at="startingDeadlineSeconds" text={jobs.startingDeadline} />
      </Row>
      <Scope at="jobTemplate.spec">
        <RunFields />
      </Scope>
      <SwitchField at="suspend" text={workload.suspend} />
    </>
  );
}
