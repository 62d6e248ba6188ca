import type { ReactNode } from 'react';
import { NumberField, SelectField } from '../../../kit/form/fields';
import { Disclosure, Group, ListField, Row } from '../../../kit/form/groups';
import { useFullText } from '../../../state/full-text';
import { CPU_METRIC, MetricFields, type MetricOwner } from './MetricFields';

interface RulesProps {
  behavior: string;
  direction: 'scaleUp' | 'scaleDown';
  window: string;
}

function RulesFields({ behavior, direction, window }: RulesProps): ReactNode {
  const { hpa } = useFullText().controls;
  const at = `${behavior}.${direction}`;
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
        <NumberField at={`${at}.tolerance`} text={hpa.tolerance} placeholder="0.1" />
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

export function BehaviorFields({ at }: { at: string }): ReactNode {
  return (
    <Disclosure label={useFullText().controls.hpa.behavior}>
      <RulesFields behavior={at} direction="scaleUp" window="0" />
      <RulesFields behavior={at} direction="scaleDown" window="300" />
    </Disclosure>
  );
}

export function ReplicaBounds(props: { at: string }): ReactNode {
  const { hpa } = useFullText().controls;
  return (
    <Row>
      <NumberField at={`${props.at}.minReplicas`} text={hpa.minReplicas} placeholder="1" />
      <NumberField at={`${props.at}.maxReplicas`} text={hpa.maxReplicas} />
    </Row>
  );
}

/** In the scope of an HPA's spec. */
export function HpaFields(owner: MetricOwner): ReactNode {
  const { hpa } = useFullText().controls;
  return (
    <>
      <ReplicaBounds at="" />
      <ListField at="metrics" text={hpa.metrics} newItem={CPU_METRIC}>
        <MetricFields {...owner} />
      </ListField>
      <BehaviorFields at="behavior" />
    </>
  );
}
