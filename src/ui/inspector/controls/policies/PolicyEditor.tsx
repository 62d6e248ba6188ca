import type { ReactNode } from 'react';
import type { ConfigView } from '../../../../engine/views/views';
import { KINDS, type Manifest } from '../../../../kube/kinds';
import { isWorkload, podTemplateOf, qualifiedName, type WorkloadManifest } from '../../../../kube/manifests';
import { NumberField, SelectField, SwitchField, TextField } from '../../../kit/form/fields';
import { ListField, Row } from '../../../kit/form/groups';
import { useFullText } from '../../../state/full-text';
import { ManifestEditor, NameFields } from '../ManifestEditor';
import { newManifest } from '../manifest-changes';
import { vocabularyOf } from '../vocabulary';
import { PodSelectorFields } from '../workloads/PodRulesFields';
import type { PolicyKind } from './policy-kinds';

const RANGE_BOUNDS = ['min', 'max', 'defaultRequest', 'default'] as const;
const QUOTA_KEYS = ['requests.cpu', 'requests.memory', 'limits.cpu', 'limits.memory', 'pods'] as const;

function BudgetFields({ config }: { config: ConfigView }): ReactNode {
  const { policy, form } = useFullText().controls;
  return (
    <>
      <Row>
        <NumberField at="spec.minAvailable" text={policy.minAvailable} placeholder={form.notSet} />
        <NumberField at="spec.maxUnavailable" text={policy.maxUnavailable} placeholder={form.notSet} />
      </Row>
      <SelectField
        at="spec.unhealthyPodEvictionPolicy"
        text={policy.unhealthyPods}
        options={['IfHealthyBudget', 'AlwaysAllow']}
        absent="IfHealthyBudget"
      />
      <PodSelectorFields at="spec.selector" podLabels={vocabularyOf(config, []).podLabels} />
    </>
  );
}

function LimitRangeFields(): ReactNode {
  const { policy, form } = useFullText().controls;
  return (
    <ListField at="spec.limits" text={policy.ranges} newItem={{ type: 'Container' }}>
      <SelectField at="type" text={policy.rangeType} options={['Container', 'Pod']} />
      {(['cpu', 'memory'] as const).map((resource) => (
        <Row key={resource}>
          {RANGE_BOUNDS.map((bound) => (
            <TextField
              key={bound}
              at={[bound, resource]}
              text={policy.range[resource][bound]}
              placeholder={form.none}
            />
          ))}
        </Row>
      ))}
    </ListField>
  );
}

function QuotaFields(): ReactNode {
  const { policy, form } = useFullText().controls;
  return (
    <Row>
      {QUOTA_KEYS.map((key) => (
        <TextField key={key} at={['spec', 'hard', key]} text={policy.quota[key]} placeholder={form.none} />
      ))}
    </Row>
  );
}

function PriorityClassFields(): ReactNode {
  const { policy, workload } = useFullText().controls;
  const policies = ['PreemptLowerPriority', 'Never'];
  return (
    <>
      <Row>
        <NumberField at="value" text={workload.priority} />
        <SelectField at="preemptionPolicy" text={workload.preemption} options={policies} absent={policies[0]} />
      </Row>
      <SwitchField at="globalDefault" text={policy.globalDefault} />
    </>
  );
}

function newPolicy(kind: PolicyKind, config: ConfigView, workload: WorkloadManifest | undefined): object {
  const selector = { matchLabels: workload && podTemplateOf(workload).metadata?.labels };
  const { metadata, ...body } = {
    PodDisruptionBudget: { metadata: workload?.metadata ?? { name: 'budget' }, spec: { maxUnavailable: 1, selector } },
    LimitRange: { metadata: { name: 'limits' }, spec: { limits: [{ type: 'Container' }] } },
    ResourceQuota: { metadata: { name: 'quota' }, spec: { hard: { 'requests.cpu': '8' } } },
    PriorityClass: { metadata: { name: 'placeholder' }, value: -5 },
  }[kind];
  return newManifest(config, kind, metadata, body);
}

interface PolicyEditorProps {
  kind: PolicyKind;
  config: ConfigView;
  existing?: Manifest;
  /** The workload that a new budget protects. */
  of?: WorkloadManifest;
}

export function PolicyEditor({ kind, config, existing, of }: PolicyEditorProps): ReactNode {
  const { policy, form } = useFullText().controls;
  return (
    <ManifestEditor
      title={existing ? form.edit(kind, qualifiedName(existing.metadata)) : form.create(kind)}
      description={policy.kinds[kind]}
      wide={kind === 'LimitRange'}
      config={config}
      existing={existing}
      fresh={newPolicy(kind, config, of ?? config.manifests.find(isWorkload))}
    >
      {!existing && <NameFields clusterWide={KINDS[kind].clusterWide ?? false} />}
      {kind === 'PodDisruptionBudget' && <BudgetFields config={config} />}
      {kind === 'LimitRange' && <LimitRangeFields />}
      {kind === 'ResourceQuota' && <QuotaFields />}
      {kind === 'PriorityClass' && <PriorityClassFields />}
    </ManifestEditor>
  );
}
