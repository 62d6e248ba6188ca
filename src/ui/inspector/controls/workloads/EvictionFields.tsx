import type { ReactNode } from 'react';
import { DEFAULT_GRACE_SECONDS } from '../../../../kube/objects/pod';
import { ANNOTATION } from '../../../../kube/well-known';
import { useField } from '../../../kit/form/context';
import { listOf, valueAt } from '../../../kit/form/draft';
import { NumberField, SelectField, TextField } from '../../../kit/form/fields';
import { RecordField, Row } from '../../../kit/form/groups';
import { Checkbox } from '../../../kit/inputs';
import { useFullText } from '../../../state/full-text';

const SCRATCH_VOLUME = { name: 'scratch', emptyDir: {} };

const isLocal = (volume: unknown): boolean => Boolean(valueAt(volume, 'emptyDir') ?? valueAt(volume, 'hostPath'));

function LocalStorageField(): ReactNode {
  const { value, set, error } = useField('spec.volumes');
  const claims = listOf(value).filter((volume) => !isLocal(volume));
  return (
    <Checkbox
      text={useFullText().controls.workload.localStorage}
      error={error}
      checked={listOf(value).some(isLocal)}
      onChange={(checked) => set(checked ? [...claims, SCRATCH_VOLUME] : claims.length > 0 ? claims : undefined)}
    />
  );
}

/** In the scope of a pod template. */
export function EvictionFields({ priorityClasses }: { priorityClasses: string[] }): ReactNode {
  const { workload, form } = useFullText().controls;
  return (
    <>
      <Row>
        <NumberField at="spec.priority" text={workload.priority} placeholder="0" />
        <TextField
          at="spec.priorityClassName"
          text={workload.priorityClass}
          placeholder={form.none}
          suggestions={priorityClasses}
        />
        <SelectField
          at="spec.preemptionPolicy"
          text={workload.preemption}
          options={['PreemptLowerPriority', 'Never']}
          absent="PreemptLowerPriority"
        />
      </Row>
      <Row>
        <SelectField
          at={['metadata', 'annotations', ANNOTATION.safeToEvict]}
          text={workload.safeToEvict}
          options={[{ value: '', label: form.notSet }, 'true', 'false', 'on-completion']}
        />
        <NumberField
          at="spec.terminationGracePeriodSeconds"
          text={workload.gracePeriod}
          placeholder={String(DEFAULT_GRACE_SECONDS)}
        />
      </Row>
      <LocalStorageField />
      <RecordField at="metadata.labels" text={workload.podLabels} />
    </>
  );
}
