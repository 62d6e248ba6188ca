import type { ReactNode } from 'react';
import { isSwitchedOn } from '../../../../kube/keda/config';
import { SCALER_TYPES, scalerOf } from '../../../../kube/keda/scalers';
import { activationKeyOfTrigger, targetKeyOf } from '../../../../kube/keda/triggers';
import { FALLBACK_BEHAVIORS, type ScaledObjectTrigger } from '../../../../kube/objects/scaled-object';
import { fieldsAt } from '../../../../kube/schema/plain-data';
import { ANNOTATION } from '../../../../kube/well-known';
import type { Knob } from '../../../../text/knob';
import { Scope, useField } from '../../../kit/form/context';
import { textOf } from '../../../kit/form/draft';
import { NumberField, SelectField, SwitchField, TextField } from '../../../kit/form/fields';
import { Disclosure, ListField, RecordField, Row } from '../../../kit/form/groups';
import { Checkbox } from '../../../kit/inputs';
import { useFullText } from '../../../state/full-text';
import { BehaviorFields } from './HpaFields';

function TriggerFields(): ReactNode {
  const { keda } = useFullText().controls;
  const type = textOf(useField('type').value);
  const trigger = { type, metadata: fieldsAt(useField('metadata').value) as ScaledObjectTrigger['metadata'] };
  const { defaultTarget, defaultActivation = 0 } = scalerOf(type);
  const [targetKey, activationKey] = [targetKeyOf(trigger), activationKeyOfTrigger(trigger)];
  const readsSource = !['cpu', 'memory', 'cron'].includes(type);
  return (
    <>
      <Row>
        <TextField at="type" text={keda.triggerType} suggestions={SCALER_TYPES} />
        <TextField at="name" text={keda.triggerName} />
      </Row>
      <Row>
        <TextField at={['metadata', targetKey]} text={keda.target(targetKey)} placeholder={defaultTarget?.toString()} />
        {readsSource && (
          <TextField
            at={['metadata', activationKey]}
            text={keda.activation(activationKey)}
            placeholder={String(defaultActivation)}
          />
        )}
      </Row>
      {type === 'cron' && (
        <Row>
          <TextField at="metadata.start" text={keda.start} />
          <TextField at="metadata.end" text={keda.end} />
          <TextField at="metadata.timezone" text={keda.timezone} placeholder="Etc/UTC" />
        </Row>
      )}
      <Disclosure label={keda.allSettings}>
        <RecordField at="metadata" text={keda.metadata} />
        {readsSource && <SwitchField at="useCachedMetrics" text={keda.cached} />}
      </Disclosure>
    </>
  );
}

function AnnotationSwitch({ name, text }: { name: string; text: Knob }): ReactNode {
  const { value, set } = useField(['metadata', 'annotations', name]);
  return <Checkbox text={text} checked={isSwitchedOn(value)} onChange={(on) => set(on ? 'true' : undefined)} />;
}

/** In the scope of a whole ScaledObject, as pausing is done by annotations. */
export function ScaledObjectFields(): ReactNode {
  const { hpa, keda } = useFullText().controls;
  return (
    <>
      <Scope at="spec">
        <Row>
          <NumberField at="minReplicaCount" text={hpa.minReplicas} placeholder="0" />
          <NumberField at="maxReplicaCount" text={hpa.maxReplicas} placeholder="100" />
          <NumberField at="pollingInterval" text={keda.polling} placeholder="30" />
          <NumberField at="cooldownPeriod" text={keda.cooldown} placeholder="300" />
        </Row>
        <ListField at="triggers" text={keda.triggers} newItem={{ type: 'gcp-pubsub', metadata: { value: '10' } }}>
          <TriggerFields />
        </ListField>
      </Scope>
      <Disclosure label={keda.pausing}>
        <AnnotationSwitch name={ANNOTATION.kedaPaused} text={keda.paused} />
        <TextField at={['metadata', 'annotations', ANNOTATION.kedaPausedReplicas]} text={keda.pausedReplicas} />
        <AnnotationSwitch name={ANNOTATION.kedaPausedScaleIn} text={keda.pausedScaleIn} />
        <AnnotationSwitch name={ANNOTATION.kedaPausedScaleOut} text={keda.pausedScaleOut} />
        <AnnotationSwitch name={ANNOTATION.kedaForceActivation} text={keda.forceActivation} />
      </Disclosure>
      <Scope at="spec">
        <Disclosure label={keda.fallback}>
          <Row>
            <NumberField at="fallback.failureThreshold" text={keda.failureThreshold} />
            <NumberField at="fallback.replicas" text={keda.fallbackReplicas} />
          </Row>
          <SelectField
            at="fallback.behavior"
            text={keda.fallbackBehavior}
            options={[{ value: '', label: 'static' }, ...FALLBACK_BEHAVIORS.slice(1)]}
          />
        </Disclosure>
        <Disclosure label={keda.modifiers}>
          <TextField at="advanced.scalingModifiers.formula" text={keda.formula} />
          <Row>
            <TextField at="advanced.scalingModifiers.target" text={keda.formulaTarget} />
            <TextField at="advanced.scalingModifiers.activationTarget" text={keda.formulaActivation} placeholder="0" />
          </Row>
        </Disclosure>
        <BehaviorFields at="advanced.horizontalPodAutoscalerConfig.behavior" />
      </Scope>
    </>
  );
}
