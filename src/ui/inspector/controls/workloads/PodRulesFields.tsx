import type { ReactNode } from 'react';
import type { LabelSelector } from '../../../../kube/selectors';
import { LABEL } from '../../../../kube/well-known';
import type { Knob } from '../../../../text/knob';
import { Scope } from '../../../kit/form/context';
import { NumberField, SelectField, TextField, WordsField } from '../../../kit/form/fields';
import { Disclosure, ListField, RecordField, Row } from '../../../kit/form/groups';
import { useFullText } from '../../../state/full-text';
import type { LabelValues } from '../vocabulary';
import { LABEL_OPERATORS, RequirementFields } from './NodeRulesFields';

const TOPOLOGY_KEYS = [LABEL.hostname, LABEL.zone, LABEL.nodePool];

interface SelectorProps {
  at: string;
  podLabels: LabelValues;
  /** Additional, rarely used fields. */
  children?: ReactNode;
}

export function PodSelectorFields({ at, podLabels, children }: SelectorProps): ReactNode {
  const { placement, form } = useFullText().controls;
  return (
    <>
      <RecordField at={`${at}.matchLabels`} text={placement.podLabels} suggestions={podLabels} />
      <Disclosure label={form.advanced}>
        <ListField at={`${at}.matchExpressions`} text={placement.conditions} newItem={{ operator: 'In' }}>
          <RequirementFields labels={podLabels} operators={LABEL_OPERATORS} />
        </ListField>
        {children}
      </Disclosure>
    </>
  );
}

interface PodRulesProps {
  podLabels: LabelValues;
  /** Selects the workload's own pods, which is what a new rule starts with. */
  ownPods: LabelSelector;
}

function AffinityLists(props: PodRulesProps & { at: string; required: Knob; preferred: Knob }): ReactNode {
  const { at, required, preferred, podLabels, ownPods } = props;
  const { placement } = useFullText().controls;
  const term = { topologyKey: LABEL.hostname, labelSelector: ownPods };
  const termFields = (
    <>
      <TextField at="topologyKey" text={placement.topologyKey} suggestions={TOPOLOGY_KEYS} />
      <PodSelectorFields at="labelSelector" podLabels={podLabels}>
        <WordsField at="namespaces" text={placement.namespaces} />
      </PodSelectorFields>
    </>
  );
  return (
    <>
      <ListField at={`${at}.requiredDuringSchedulingIgnoredDuringExecution`} text={required} newItem={term}>
        {termFields}
      </ListField>
      <ListField
        at={`${at}.preferredDuringSchedulingIgnoredDuringExecution`}
        text={preferred}
        newItem={{ weight: 50, podAffinityTerm: term }}
      >
        <NumberField at="weight" text={placement.weight} />
        <Scope at="podAffinityTerm">{termFields}</Scope>
      </ListField>
    </>
  );
}

export function PodRulesFields(props: PodRulesProps): ReactNode {
  const { placement } = useFullText().controls;
  const policies = ['Honor', 'Ignore'];
  return (
    <>
      <ListField
        at="topologySpreadConstraints"
        text={placement.spread}
        newItem={{
          maxSkew: 1,
          topologyKey: LABEL.zone,
          whenUnsatisfiable: 'DoNotSchedule',
          labelSelector: props.ownPods,
        }}
      >
        <TextField at="topologyKey" text={placement.topologyKey} suggestions={TOPOLOGY_KEYS} />
        <Row>
          <NumberField at="maxSkew" text={placement.maxSkew} />
          <SelectField
            at="whenUnsatisfiable"
            text={placement.whenUnsatisfiable}
            options={['DoNotSchedule', 'ScheduleAnyway']}
          />
          <NumberField at="minDomains" text={placement.minDomains} placeholder="1" />
        </Row>
        <PodSelectorFields at="labelSelector" podLabels={props.podLabels}>
          <Row>
            <WordsField at="matchLabelKeys" text={placement.matchLabelKeys} suggestions={[LABEL.templateHash]} />
            <SelectField at="nodeAffinityPolicy" text={placement.affinityPolicy} options={policies} absent="Honor" />
            <SelectField at="nodeTaintsPolicy" text={placement.taintsPolicy} options={policies} absent="Ignore" />
          </Row>
        </PodSelectorFields>
      </ListField>
      <AffinityLists
        {...props}
        at="affinity.podAntiAffinity"
        required={placement.requiredApart}
        preferred={placement.preferredApart}
      />
      <AffinityLists
        {...props}
        at="affinity.podAffinity"
        required={placement.requiredTogether}
        preferred={placement.preferredTogether}
      />
    </>
  );
}
