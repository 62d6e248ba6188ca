import type { ReactNode } from 'react';
import { NumberField, SelectField, TextField } from '../../../kit/form/fields';
import { Disclosure, Group, ListField, RecordField, Row } from '../../../kit/form/groups';
import { useText } from '../../../state/text';
import { CPU_METRIC, MetricFields, type MetricOwner } from './MetricFields';

function RulesFields({ direction, window }: { direction: 'scaleUp' | 'scaleDown'; window: string }): ReactNode {
  const { hpa } = useText().controls;
  const at = `behavior.${direction}`;
  return (
    <Group text={hpa[direction]}>
      <Row>
        <NumberField at={`${at}.stabilizationWindowSeconds`} text={hpa.window} placeholder={window} />
        <SelectField
          at={`${at}.selectPolicy`}
          text={hpa.selectPolicy}
          options={['Max', 'Min', 'Disabled']}
          absent="Max"
        />
      </Row>
      <ListField at={`${at}.policies`} text={hpa.policies} newItem={{ type: 'Pods', value: 4, periodSeconds: 60 }}>
        <Row>
          <SelectField at="type" text={hpa.policyType} options={['Pods', 'Percent']} />
          <NumberField at="value" text={hpa.policyValue} />
          <NumberField at="periodSeconds" text={hpa.policyPeriod} />
        </Row>
      </ListField>
    </Group>
  );
}

export function ReplicaBounds(props: { at: string }): ReactNode {
  const { hpa } = useText().controls;
  return (
    <Row>
      <NumberField at={`${props.at}.minReplicas`} text={hpa.minReplicas} placeholder="1" />
      <NumberField at={`${props.at}.maxReplicas`} text={hpa.maxReplicas} />
    </Row>
  );
}

/** In the scope of an HPA's spec. */
export function HpaFields(owner: MetricOwner): ReactNode {
  const { hpa } = useText().controls;
  return (
    <>
      <ReplicaBounds at="" />
      <ListField at="metrics" text={hpa.metrics} newItem={CPU_METRIC}>
        <MetricFields {...owner} />
      </ListField>
      <Disclosure label={hpa.behavior}>
        <RulesFields direction="scaleUp" window="0" />
        <RulesFields direction="scaleDown" window="300" />
      </Disclosure>
    </>
  );
}

/** In the scope of a ScaledObject's spec. */
export function ScaledObjectFields(): ReactNode {
  const { hpa, keda } = useText().controls;
  return (
    <>
      <Row>
        <NumberField at="minReplicaCount" text={hpa.minReplicas} placeholder="0" />
        <NumberField at="maxReplicaCount" text={hpa.maxReplicas} placeholder="100" />
        <NumberField at="pollingInterval" text={keda.polling} placeholder="30" />
        <NumberField at="cooldownPeriod" text={keda.cooldown} placeholder="300" />
      </Row>
      <ListField at="triggers" text={keda.triggers} newItem={{ type: 'gcp-pubsub', metadata: { value: '10' } }}>
        <TextField at="type" text={keda.triggerType} />
        <RecordField at="metadata" text={keda.metadata} />
      </ListField>
    </>
  );
}
