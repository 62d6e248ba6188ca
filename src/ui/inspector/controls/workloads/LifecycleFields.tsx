import type { ReactNode } from 'react';
import { hookSeconds, isDelayOnly, PROBE_DEFAULTS, type Hook } from '../../../../kube/objects/lifecycle';
import { isFields } from '../../../../kube/schema/plain-data';
import { EPHEMERAL_STORAGE } from '../../../../kube/well-known';
import type { Knob } from '../../../../text/knob';
import { Scope, useField } from '../../../kit/form/context';
import { listOf, parseNumber, textOf, valueAt } from '../../../kit/form/draft';
import { NumberField, SwitchField, TextField, TypedField } from '../../../kit/form/fields';
import { Disclosure, Row } from '../../../kit/form/groups';
import { Checkbox } from '../../../kit/inputs';
import { useFullText } from '../../../state/full-text';

const { timeoutSeconds, periodSeconds, successThreshold, failureThreshold } = PROBE_DEFAULTS;

function ProbeFields({ probe }: { probe: 'startupProbe' | 'readinessProbe' | 'livenessProbe' }): ReactNode {
  const { lifecycle: text, form } = useFullText().controls;
  const { value } = useField(probe);
  const isSet = isFields(value);
  const neverFails = probe === 'startupProbe' && isSet && isDelayOnly(value);
  const isReadiness = probe === 'readinessProbe';
  return (
    <>
      <SwitchField at={probe} text={text[probe]} on={isReadiness ? {} : { failureThreshold }} />
      {isSet && (
        <Scope at={probe}>
          <Row>
            {/* The readiness delay is among the container's first fields. */}
            {!isReadiness && <NumberField at="initialDelaySeconds" text={text.initialDelay} placeholder="0" />}
            <NumberField at="periodSeconds" text={text.period} placeholder={String(periodSeconds)} />
            {probe !== 'startupProbe' && (
              <NumberField at="timeoutSeconds" text={text.timeout} placeholder={String(timeoutSeconds)} />
            )}
            {isReadiness && (
              <NumberField at="successThreshold" text={text.successThreshold} placeholder={String(successThreshold)} />
            )}
            <NumberField
              at="failureThreshold"
              text={isReadiness ? text.unreadyThreshold : text.failureThreshold}
              placeholder={neverFails ? form.none : String(failureThreshold)}
            />
          </Row>
        </Scope>
      )}
    </>
  );
}

/** Shows a command's sleep too. What is typed becomes a sleep action. */
function HookField({ hook, text }: { hook: 'postStart' | 'preStop'; text: Knob }): ReactNode {
  return (
    <TypedField
      at={['lifecycle', hook]}
      text={text}
      placeholder="0"
      parse={(typed) => (typed.trim() ? { sleep: { seconds: parseNumber(typed) } } : undefined)}
      format={(value) => (isFields(value) ? textOf(hookSeconds(value as Hook)) : '')}
    />
  );
}

function ResizeField({ resourceName }: { resourceName: 'cpu' | 'memory' }): ReactNode {
  const { value, set } = useField('resizePolicy');
  const own = listOf(value).find((item) => valueAt(item, 'resourceName') === resourceName);
  const others = listOf(value).filter((item) => item !== own);
  function change(restarts: boolean): void {
    const policies = restarts ? [...others, { resourceName, restartPolicy: 'RestartContainer' }] : others;
    set(policies.length > 0 ? policies : undefined);
  }
  return (
    <Checkbox
      text={useFullText().controls.lifecycle.restartOn[resourceName]}
      checked={valueAt(own, 'restartPolicy') === 'RestartContainer'}
      onChange={change}
    />
  );
}

/** In the scope of a container. */
export function LifecycleFields(): ReactNode {
  const { lifecycle: text, form } = useFullText().controls;
  return (
    <Disclosure label={text.label}>
      <ProbeFields probe="startupProbe" />
      <ProbeFields probe="readinessProbe" />
      <ProbeFields probe="livenessProbe" />
      <Row>
        <HookField hook="postStart" text={text.postStart} />
        <HookField hook="preStop" text={text.preStop} />
        <TextField at={['resources', 'requests', EPHEMERAL_STORAGE]} text={text.storage} placeholder={form.none} />
      </Row>
      <ResizeField resourceName="cpu" />
      <ResizeField resourceName="memory" />
    </Disclosure>
  );
}
