import type { ReactNode } from 'react';
import type { MetricSpec, MetricTarget } from '../../../../kube/objects/autoscalers';
import { Scope, useField } from '../../../kit/form/context';
import { textOf } from '../../../kit/form/draft';
import { NumberField, SelectField, TextField, VariantField } from '../../../kit/form/fields';
import { Row } from '../../../kit/form/groups';
import { useFullText } from '../../../state/full-text';

const UTILIZATION: MetricTarget = { type: 'Utilization', averageUtilization: 60 };
const PER_POD: MetricTarget = { type: 'AverageValue', averageValue: '30' };
const TOTAL: MetricTarget = { type: 'Value', value: '100' };
const RESOURCES = ['cpu', 'memory'];

export const CPU_METRIC: MetricSpec = { type: 'Resource', resource: { name: 'cpu', target: UTILIZATION } };

function TargetFields({ variants }: { variants: Record<string, unknown> }): ReactNode {
  const { hpa } = useFullText().controls;
  const type = textOf(useField('target.type').value);
  return (
    <Scope at="target">
      <VariantField text={hpa.targetType} value={type} variants={variants} />
      {type === 'Utilization' && <NumberField at="averageUtilization" text={hpa.utilization} />}
      {type === 'AverageValue' && <TextField at="averageValue" text={hpa.averageValue} />}
      {type === 'Value' && <TextField at="value" text={hpa.value} />}
    </Scope>
  );
}

function ResourceSource({ containers }: { containers?: string[] }): ReactNode {
  const { hpa } = useFullText().controls;
  return (
    <>
      {containers && <SelectField at="container" text={hpa.container} options={containers} />}
      <SelectField at="name" text={hpa.resource} options={RESOURCES} />
      <TargetFields variants={{ Utilization: UTILIZATION, AverageValue: { type: 'AverageValue' } }} />
    </>
  );
}

function NamedSource({ variants }: { variants: Record<string, MetricTarget> }): ReactNode {
  return (
    <>
      <TextField at="metric.name" text={useFullText().controls.hpa.metricName} />
      <TargetFields variants={variants} />
    </>
  );
}

export interface MetricOwner {
  name: string;
  containers: string[];
  /** A queue worker's custom metrics read its backlog, so the suggested name must match that. */
  isQueue: boolean;
}

/** One metric of any of the five types, in its own scope. */
export function MetricFields({ name, containers, isQueue }: MetricOwner): ReactNode {
  const { hpa } = useFullText().controls;
  const type = textOf(useField('type').value);
  const metric = { name: isQueue ? 'queue_length' : 'requests_per_second' };
  const variants: Record<MetricSpec['type'], MetricSpec> = {
    Resource: CPU_METRIC,
    ContainerResource: {
      type: 'ContainerResource',
      containerResource: { name: 'cpu', container: containers[0] ?? '', target: UTILIZATION },
    },
    Pods: { type: 'Pods', pods: { metric, target: PER_POD } },
    Object: {
      type: 'Object',
      object: { metric, describedObject: { apiVersion: 'v1', kind: 'Service', name }, target: PER_POD },
    },
    External: { type: 'External', external: { metric, target: PER_POD } },
  };
  const perPodOrTotal = { AverageValue: PER_POD, Value: TOTAL };
  return (
    <Row>
      <VariantField text={hpa.metricType} value={type} variants={variants} />
      <Scope at={[type.charAt(0).toLowerCase() + type.slice(1)]}>
        {type === 'Resource' && <ResourceSource />}
        {type === 'ContainerResource' && <ResourceSource containers={containers} />}
        {type === 'Pods' && <NamedSource variants={{ AverageValue: PER_POD }} />}
        {(type === 'Object' || type === 'External') && <NamedSource variants={perPodOrTotal} />}
        {type === 'Object' && (
          <>
            <TextField at="describedObject.kind" text={hpa.objectKind} />
            <TextField at="describedObject.name" text={hpa.objectName} />
          </>
        )}
      </Scope>
    </Row>
  );
}
