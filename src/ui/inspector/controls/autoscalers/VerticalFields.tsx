import type { ReactNode } from 'react';
import { VPA_MODES } from '../../../../kube/objects/autoscalers';
import type { Knob } from '../../../../text/knob';
import { useField } from '../../../kit/form/context';
import { listOf, textOf } from '../../../kit/form/draft';
import { NumberField, SelectField, TextField } from '../../../kit/form/fields';
import { Disclosure, ListField, Row } from '../../../kit/form/groups';
import { Select } from '../../../kit/inputs';
import { useFullText } from '../../../state/full-text';
import { ReplicaBounds } from './HpaFields';

const BOTH = 'cpu, memory';

function ResourcesField({ at, text }: { at: string; text: Knob }): ReactNode {
  const { value, set, error } = useField(at);
  const resources = listOf(value).map(textOf).toSorted().join(', ');
  return (
    <Select
      text={text}
      error={error}
      options={[BOTH, 'cpu', 'memory']}
      value={value === undefined ? BOTH : resources}
      onChange={(chosen) => set(chosen.split(', '))}
    />
  );
}

function ContainerPolicyFields({ containers }: { containers: string[] }): ReactNode {
  const { vpa, form } = useFullText().controls;
  return (
    <>
      <Row>
        <SelectField
          at="containerName"
          text={vpa.container}
          options={[{ value: '*', label: vpa.all }, ...containers]}
        />
        <SelectField at="mode" text={vpa.containerMode} options={['Auto', 'Off']} absent="Auto" />
        <ResourcesField at="controlledResources" text={vpa.resources} />
        <SelectField
          at="controlledValues"
          text={vpa.values}
          options={['RequestsAndLimits', 'RequestsOnly']}
          absent="RequestsAndLimits"
        />
      </Row>
      <Row>
        <TextField at="minAllowed.cpu" text={vpa.minCpu} placeholder={form.none} />
        <TextField at="maxAllowed.cpu" text={vpa.maxCpu} placeholder={form.none} />
        <TextField at="minAllowed.memory" text={vpa.minMemory} placeholder={form.none} />
        <TextField at="maxAllowed.memory" text={vpa.maxMemory} placeholder={form.none} />
      </Row>
    </>
  );
}

/** In the scope of a VPA's spec. */
export function VpaFields({ containers }: { containers: string[] }): ReactNode {
  const { vpa, form } = useFullText().controls;
  const chosen = useField('updatePolicy.updateMode').value;
  const mode = VPA_MODES.find((name) => name === chosen) ?? 'Auto';
  const changes = ['TargetHigherThanRequests', 'TargetLowerThanRequests'];
  return (
    <>
      <Row>
        <SelectField
          at="updatePolicy.updateMode"
          text={{ label: vpa.mode, help: vpa.modes[mode] }}
          options={VPA_MODES}
          absent="Auto"
        />
        <NumberField at="updatePolicy.minReplicas" text={vpa.minReplicas} />
      </Row>
      <ListField at="resourcePolicy.containerPolicies" text={vpa.policies} newItem={{ containerName: '*' }}>
        <ContainerPolicyFields containers={containers} />
      </ListField>
      <Disclosure label={form.advanced}>
        <ListField
          at="updatePolicy.evictionRequirements"
          text={vpa.evictionRequirements}
          newItem={{ resources: ['cpu', 'memory'], changeRequirement: changes[0] }}
        >
          <Row>
            <ResourcesField at="resources" text={vpa.requirementResources} />
            <SelectField at="changeRequirement" text={vpa.changeRequirement} options={changes} />
          </Row>
        </ListField>
      </Disclosure>
    </>
  );
}

/** In the scope of an MPA's spec. */
export function MpaFields({ containers }: { containers: string[] }): ReactNode {
  const { vpa, mpa, form } = useFullText().controls;
  return (
    <>
      <NumberField at={['goals', 'metrics', 0, 'resource', 'target', 'averageUtilization']} text={mpa.cpuTarget} />
      <ReplicaBounds at="constraints.global" />
      <ListField at="constraints.container" text={mpa.memoryBounds} newItem={{ name: '*' }}>
        <Row>
          <SelectField at="name" text={vpa.container} options={[{ value: '*', label: vpa.all }, ...containers]} />
          <TextField at="requests.minAllowed.memory" text={vpa.minMemory} placeholder={form.none} />
          <TextField at="requests.maxAllowed.memory" text={vpa.maxMemory} placeholder={form.none} />
        </Row>
      </ListField>
    </>
  );
}
