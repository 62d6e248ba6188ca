import type { ReactNode } from 'react';
import { Scope, useField } from '../../../kit/form/context';
import { parseNumber } from '../../../kit/form/draft';
import { NumberField, SwitchField, TypedField, VariantField } from '../../../kit/form/fields';
import { ListField, Row } from '../../../kit/form/groups';
import { Checkbox, Select } from '../../../kit/inputs';
import { useFullText } from '../../../state/full-text';

const STEPS = {
  setWeight: { setWeight: 25 },
  pause: { pause: { duration: '2m' } },
  setCanaryScale: { setCanaryScale: { replicas: 1 } },
};

/** The key says what kind of step it is, so it must stay while the field is empty. */
const parseWeight = (typed: string): number | string => parseNumber(typed) ?? '';

function StepFields(): ReactNode {
  const { workload, form } = useFullText().controls;
  const { rollout } = workload;
  // An imported step that is not simulated has no fields left.
  const [type] = Object.keys(useField('').value ?? {});
  return (
    <Row>
      <VariantField
        text={rollout.step}
        value={type ?? form.none}
        variants={type ? STEPS : { [form.none]: {}, ...STEPS }}
      />
      {type === 'setWeight' && <TypedField at="setWeight" text={rollout.weight} parse={parseWeight} />}
      {type === 'pause' && (
        <Scope at="pause">
          <NumberField at="duration" text={rollout.pause} />
        </Scope>
      )}
      {type === 'setCanaryScale' && (
        <Scope at="setCanaryScale">
          <NumberField at="replicas" text={rollout.canaryPods} />
        </Scope>
      )}
    </Row>
  );
}

function CanaryFields(): ReactNode {
  const { workload } = useFullText().controls;
  const { rollout } = workload;
  const isRouted = useField('trafficRouting').value !== undefined;
  return (
    <>
      <SwitchField at="trafficRouting" text={rollout.routed} on={{}} />
      {isRouted ? (
        <Row>
          <NumberField at="scaleDownDelaySeconds" text={rollout.scaleDownDelay} placeholder="30" />
          <SwitchField at="dynamicStableScale" text={rollout.dynamicStable} />
        </Row>
      ) : (
        <Row>
          <NumberField at="maxSurge" text={workload.maxSurge} placeholder="25%" />
          <NumberField at="maxUnavailable" text={workload.maxUnavailable} placeholder="25%" />
        </Row>
      )}
      <ListField at="steps" text={rollout.steps} newItem={STEPS.setWeight}>
        <StepFields />
      </ListField>
    </>
  );
}

function BlueGreenFields(): ReactNode {
  const { rollout } = useFullText().controls.workload;
  const { value, set } = useField('autoPromotionEnabled');
  return (
    <>
      <Row>
        <NumberField at="previewReplicaCount" text={rollout.previewPods} />
        <NumberField at="autoPromotionSeconds" text={rollout.promoteAfter} placeholder="0" />
        <NumberField at="scaleDownDelaySeconds" text={rollout.scaleDownDelay} placeholder="30" />
      </Row>
      <Checkbox text={rollout.autoPromote} checked={value !== false} onChange={set} />
    </>
  );
}

/** In the scope of a Rollout's spec. */
export function RolloutFields(): ReactNode {
  const { workload } = useFullText().controls;
  const { rollout } = workload;
  const { set } = useField('strategy');
  const strategy = useField('strategy.blueGreen').value === undefined ? 'canary' : 'blueGreen';
  return (
    <>
      <Row>
        <NumberField at="replicas" text={workload.replicas} />
        <Select
          text={rollout.strategy}
          options={['canary', 'blueGreen']}
          value={strategy}
          onChange={(chosen) => set({ [chosen]: chosen === 'blueGreen' ? { autoPromotionEnabled: true } : {} })}
        />
      </Row>
      <Scope at={['strategy', strategy]}>{strategy === 'canary' ? <CanaryFields /> : <BlueGreenFields />}</Scope>
      <Row>
        <NumberField at="minReadySeconds" text={workload.minReady} placeholder="0" />
        <NumberField at="progressDeadlineSeconds" text={workload.progressDeadline} placeholder="600" />
      </Row>
      <SwitchField at="progressDeadlineAbort" text={rollout.abort} />
    </>
  );
}
