import { useState, type ReactNode } from 'react';
import type { ConfigView } from '../../../../engine/views/views';
import { podTemplateOf, qualifiedName, type WorkloadManifest } from '../../../../kube/manifests';
import { FormDialog } from '../../../kit/form/FormDialog';
import { Scope, useDraftValue } from '../../../kit/form/context';
import { listOf, textOf, valueAt } from '../../../kit/form/draft';
import { usePlayground } from '../../../state/store';
import { useFullText } from '../../../state/full-text';
import { workloadOf } from '../../../state/view-selectors';
import { NameFields } from '../ManifestEditor';
import { vocabularyOf, type LabelValues } from '../vocabulary';
import { appDraftOf } from './app-draft';
import { BehaviourFields } from './BehaviourFields';
import { ContainerFields, namesOf } from './ContainerFields';
import { DiskFields } from './DiskFields';
import { EvictionFields } from './EvictionFields';
import { KindFields } from './KindFields';
import { KindOfAppField } from './KindOfAppField';
import { NodeAffinityFields, TolerationFields } from './NodeRulesFields';
import { PodRulesFields } from './PodRulesFields';
import { buildWorkload, newWorkloadDraft, templatePath } from './workload-changes';

export type WorkloadPage = 'resources' | 'behaviour' | 'affinity' | 'tolerations' | 'spread' | 'eviction';

interface WorkloadEditorProps {
  config: ConfigView;
  kind: WorkloadManifest['kind'];
  /** Absent when adding one. */
  workload?: WorkloadManifest;
  page?: WorkloadPage;
}

const liveReplicas = (workload: WorkloadManifest | undefined): number | undefined =>
  workload && workloadOf(usePlayground.getState().view, qualifiedName(workload.metadata))?.replicas;

function BehaviourPage({ config, kind, workload }: WorkloadEditorProps): ReactNode {
  const spec = useDraftValue(`${templatePath(kind)}.spec`);
  const sidecars = listOf(valueAt(spec, 'initContainers')).filter((item) => valueAt(item, 'restartPolicy'));
  return (
    <Scope at="app">
      <BehaviourFields
        containers={[...new Set(namesOf(valueAt(spec, 'containers')))]}
        sidecars={namesOf(sidecars)}
        isNew={!workload}
        isJob={kind === 'Job' || kind === 'CronJob'}
        poolNames={config.pools.map(({ name }) => name)}
      />
    </Scope>
  );
}

function SpreadPage({ workload, podLabels }: { workload?: WorkloadManifest; podLabels: LabelValues }): ReactNode {
  const name = textOf(useDraftValue('manifest.metadata.name'));
  const matchLabels = workload ? podTemplateOf(workload).metadata?.labels : { app: name };
  return <PodRulesFields podLabels={podLabels} ownPods={{ matchLabels }} />;
}

export function WorkloadEditor(props: WorkloadEditorProps): ReactNode {
  const { config, kind, workload, page } = props;
  const t = useFullText();
  const { workload: text, form } = t.controls;
  const [vocabulary] = useState(() => vocabularyOf(config, usePlayground.getState().view?.nodes ?? []));
  const [initial] = useState(() =>
    workload
      ? { manifest: workload, app: appDraftOf(config.apps[qualifiedName(workload.metadata)]) }
      : newWorkloadDraft(kind, config),
  );
  const inPodSpec = (fields: ReactNode): ReactNode => <Scope at={`${templatePath(kind)}.spec`}>{fields}</Scope>;
  const classes = config.manifests.filter((manifest) => manifest.kind === 'PriorityClass');
  const serves = kind === 'Deployment' || kind === 'StatefulSet' || kind === 'Rollout';
  const resourcesAt = [...templatePath(kind).split('.'), 'spec', 'containers', 0, 'resources'];
  const contents: Record<WorkloadPage, ReactNode> = {
    resources: (
      <>
        <Scope at="manifest">{!workload && <NameFields />}</Scope>
        {serves && !workload && <KindOfAppField resourcesAt={resourcesAt} />}
        {inPodSpec(<ContainerFields />)}
        <Scope at="manifest.spec">
          <KindFields kind={kind} />
          {kind === 'StatefulSet' && <DiskFields manifests={config.manifests} />}
        </Scope>
      </>
    ),
    behaviour: (
      <>
        {serves && workload && <KindOfAppField />}
        <BehaviourPage {...props} />
      </>
    ),
    affinity: inPodSpec(<NodeAffinityFields vocabulary={vocabulary} />),
    tolerations: inPodSpec(<TolerationFields vocabulary={vocabulary} />),
    spread: inPodSpec(<SpreadPage workload={workload} podLabels={vocabulary.podLabels} />),
    eviction: (
      <Scope at={templatePath(kind)}>
        <EvictionFields priorityClasses={classes.map(({ metadata }) => metadata.name)} />
      </Scope>
    ),
  };
  const labels: Record<string, string> = text.pages;
  return (
    <FormDialog
      wide
      title={workload ? form.edit(kind, qualifiedName(workload.metadata)) : form.create(kind)}
      description={workload && !['Job', 'CronJob', 'Pod'].includes(kind) ? text.editHelp : text.kinds[kind]}
      initial={initial}
      build={(draft) => buildWorkload(draft, { kind, workload, config, replicas: liveReplicas(workload) }, t)}
      submitLabel={workload ? undefined : form.add}
      firstPage={page}
      pages={Object.entries(contents).map(([id, content]) => ({ id, label: labels[id] ?? id, content }))}
    />
  );
}
