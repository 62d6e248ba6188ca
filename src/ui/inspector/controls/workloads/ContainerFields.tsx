import type { ReactNode } from 'react';
import { GPU_RESOURCE } from '../../../../kube/well-known';
import { Scope, useField } from '../../../kit/form/context';
import { listOf, textOf, valueAt } from '../../../kit/form/draft';
import { NumberField, SwitchField, TextField } from '../../../kit/form/fields';
import { Disclosure, ListField, Row } from '../../../kit/form/groups';
import { useFullText } from '../../../state/full-text';
import { freeName } from '../vocabulary';
import { LifecycleFields } from './LifecycleFields';

export const namesOf = (list: unknown): string[] => listOf(list).map((item) => textOf(valueAt(item, 'name')));

function ResourceFields(): ReactNode {
  const { workload, form } = useFullText().controls;
  return (
    <Row>
      <TextField at="resources.requests.cpu" text={workload.cpuRequest} placeholder={form.none} />
      <TextField at="resources.requests.memory" text={workload.memoryRequest} placeholder={form.none} />
      <TextField at="resources.limits.cpu" text={workload.cpuLimit} placeholder={form.none} />
      <TextField at="resources.limits.memory" text={workload.memoryLimit} placeholder={form.none} />
    </Row>
  );
}

/** In the scope of a pod's spec. */
export function ContainerFields(): ReactNode {
  const { workload } = useFullText().controls;
  const taken = [...namesOf(useField('containers').value), ...namesOf(useField('initContainers').value)];
  return (
    <>
      <ListField at="containers" text={workload.containers} newItem={{ name: freeName('sidecar', taken) }}>
        <ResourceFields />
        <Row>
          <TextField at="name" text={workload.containerName} />
          <Scope at="readinessProbe">
            <NumberField at="initialDelaySeconds" text={workload.readinessDelay} placeholder="0" />
          </Scope>
          <NumberField at={['resources', 'limits', GPU_RESOURCE]} text={workload.gpus} placeholder="0" />
        </Row>
        <LifecycleFields />
      </ListField>
      <Disclosure label={workload.initContainers.label}>
        <ListField at="initContainers" text={workload.initContainers} newItem={{ name: freeName('init', taken) }}>
          <ResourceFields />
          <Row>
            <TextField at="name" text={workload.containerName} />
            <SwitchField at="restartPolicy" text={workload.sidecar} on="Always" />
          </Row>
        </ListField>
      </Disclosure>
    </>
  );
}
