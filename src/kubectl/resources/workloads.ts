import { toTimestamp } from '../../engine/cluster/clock';
import type { Revision, Workload, World } from '../../engine/cluster/world';
import { livePodCount } from '../../engine/workloads/scaling';
import { rollingUpdateOf } from '../../kube/defaults';
import { ANNOTATION, LABEL } from '../../kube/well-known';
import {
  podTemplateOf,
  resolveCount,
  type DeploymentSpec,
  type ManifestOfKind,
  type WorkloadManifest,
} from '../../kube/manifests';
import type { PodTemplate } from '../../kube/pod-spec';
import { formatSelector, type LabelSelector } from '../../kube/selectors';
import { STATIC_POD } from '../../gke/system-pods';
import { field, NONE, pairs } from '../layout';
import { describeTemplate } from './pod-spec';
import { ownerReference } from './pods';
import { AGE, defineResource, identifyManifest, type Identity } from './resource';

export type WorkloadOf<K extends WorkloadManifest['kind']> = Workload & { manifest: ManifestOfKind<K> };

export function workloadsOf<K extends WorkloadManifest['kind']>(world: World, kind: K): WorkloadOf<K>[] {
  return [...world.workloads.values()].filter((workload): workload is WorkloadOf<K> => workload.manifest.kind === kind);
}

export const identifyWorkload = ({ manifest }: Workload, world: World): Identity => identifyManifest(manifest, world);

export const CONTAINER_COLUMNS = [
  [
    'CONTAINERS',
    ({ manifest }: Workload) =>
      podTemplateOf(manifest)
        .spec.containers.map(({ name }) => name)
        .join(),
  ],
  [
    'IMAGES',
    ({ manifest }: Workload) =>
      podTemplateOf(manifest)
        .spec.containers.map(({ name, image }) => image ?? name)
        .join(),
  ],
] as const;

type Selecting = WorkloadOf<'Deployment' | 'StatefulSet' | 'DaemonSet'>;

const selectorOf = ({ manifest }: Selecting): string => formatSelector(manifest.spec.selector);
const readyCell = ({ readyPods, replicas }: Workload): string => `${readyPods}/${replicas}`;

export const updatedPods = ({ revisions, templateHash }: Workload): number =>
  revisions.find(({ hash }) => hash === templateHash)?.pods.size ?? 0;

function liveTemplate({ manifest: { spec }, restartedAt }: Selecting): PodTemplate {
  if (restartedAt === null) return spec.template;
  const annotations = { ...spec.template.metadata?.annotations, [ANNOTATION.restartedAt]: toTimestamp(restartedAt) };
  return { ...spec.template, metadata: { ...spec.template.metadata, annotations } };
}

function replicatedBody(
  workload: WorkloadOf<'Deployment' | 'StatefulSet'>,
  moreStatus?: object,
): { spec: object; status: object } {
  const { manifest, replicas, readyPods } = workload;
  return {
    spec: { ...manifest.spec, replicas, template: liveTemplate(workload) },
    status: {
      replicas: livePodCount(workload),
      updatedReplicas: updatedPods(workload),
      readyReplicas: readyPods,
      availableReplicas: readyPods,
      ...moreStatus,
    },
  };
}

const strategyOf = (spec: DeploymentSpec): ReturnType<typeof rollingUpdateOf> | null =>
  spec.strategy?.type === 'Recreate' ? null : rollingUpdateOf(spec);

function availability({
  manifest,
  replicas,
  readyPods,
}: WorkloadOf<'Deployment'>): Record<'type' | 'status' | 'reason', string> {
  const spared = resolveCount(strategyOf(manifest.spec)?.maxUnavailable ?? 0, replicas, Math.floor);
  return readyPods >= replicas - spared
    ? { type: 'Available', status: 'True', reason: 'MinimumReplicasAvailable' }
    : { type: 'Available', status: 'False', reason: 'MinimumReplicasUnavailable' };
}

const unavailablePods = ({ replicas, readyPods }: Workload): number => Math.max(0, replicas - readyPods);

function describeDeployment(workload: WorkloadOf<'Deployment'>): string[] {
  const { manifest, replicas, readyPods } = workload;
  const rolling = strategyOf(manifest.spec);
  const counts = `${replicas} desired | ${updatedPods(workload)} updated | ${livePodCount(workload)} total`;
  return [
    ...field('Selector', selectorOf(workload)),
    ...field('Replicas', `${counts} | ${readyPods} available | ${unavailablePods(workload)} unavailable`),
    ...field('StrategyType', rolling ? 'RollingUpdate' : 'Recreate'),
    ...field('MinReadySeconds', manifest.spec.minReadySeconds ?? 0),
    ...(rolling
      ? field('RollingUpdateStrategy', `${rolling.maxUnavailable} max unavailable, ${rolling.maxSurge} max surge`)
      : []),
    ...describeTemplate(manifest.spec.template),
  ];
}

const APPS = { apiVersion: 'apps/v1', namespaced: true, identify: identifyWorkload };

export const deployments = defineResource<WorkloadOf<'Deployment'>>({
  ...APPS,
  kind: 'Deployment',
  plural: 'deployments',
  short: 'deploy',
  sources: (world) => workloadsOf(world, 'Deployment'),
  body: (workload) =>
    replicatedBody(workload, { unavailableReplicas: unavailablePods(workload), conditions: [availability(workload)] }),
  columns: [['READY', readyCell], ['UP-TO-DATE', updatedPods], ['AVAILABLE', ({ readyPods }) => readyPods], AGE],
  wideColumns: [...CONTAINER_COLUMNS, ['SELECTOR', selectorOf]],
  details: describeDeployment,
});

export const statefulSets = defineResource<WorkloadOf<'StatefulSet'>>({
  ...APPS,
  kind: 'StatefulSet',
  plural: 'statefulsets',
  short: 'sts',
  sources: (world) => workloadsOf(world, 'StatefulSet'),
  body: (workload) => replicatedBody(workload),
  columns: [['READY', readyCell], AGE],
  wideColumns: CONTAINER_COLUMNS,
  details: (workload) => [
    ...field('Selector', selectorOf(workload)),
    ...field('Replicas', `${workload.replicas} desired | ${livePodCount(workload)} total`),
    ...describeTemplate(workload.manifest.spec.template),
  ],
});

export const daemonSets = defineResource<WorkloadOf<'DaemonSet'>>({
  ...APPS,
  kind: 'DaemonSet',
  plural: 'daemonsets',
  short: 'ds',
  sources: (world) =>
    workloadsOf(world, 'DaemonSet').filter(({ system, manifest }) => !system || manifest.metadata.name !== STATIC_POD),
  body: (workload) => ({
    spec: { ...workload.manifest.spec, template: liveTemplate(workload) },
    status: {
      desiredNumberScheduled: workload.replicas,
      currentNumberScheduled: livePodCount(workload),
      updatedNumberScheduled: updatedPods(workload),
      numberReady: workload.readyPods,
      numberAvailable: workload.readyPods,
    },
  }),
  columns: [
    ['DESIRED', ({ replicas }) => replicas],
    ['CURRENT', livePodCount],
    ['READY', ({ readyPods }) => readyPods],
    ['UP-TO-DATE', updatedPods],
    ['AVAILABLE', ({ readyPods }) => readyPods],
    ['NODE SELECTOR', ({ manifest }) => pairs(manifest.spec.template.spec.nodeSelector).join() || NONE],
    AGE,
  ],
  wideColumns: [...CONTAINER_COLUMNS, ['SELECTOR', selectorOf]],
  details: (workload) => [
    ...field('Selector', selectorOf(workload)),
    ...field('Desired Number of Nodes Scheduled', workload.replicas),
    ...field('Number of Nodes Scheduled with Available Pods', workload.readyPods),
    ...describeTemplate(workload.manifest.spec.template),
  ],
});

export interface RevisionOf<K extends WorkloadManifest['kind']> {
  workload: WorkloadOf<K>;
  revision: Revision;
}

export function revisionsOf<K extends WorkloadManifest['kind']>(world: World, kind: K): RevisionOf<K>[] {
  return workloadsOf(world, kind).flatMap((workload) => workload.revisions.map((revision) => ({ workload, revision })));
}

function revisionSelector({ workload, revision }: RevisionOf<'Deployment'>): LabelSelector {
  const { selector } = workload.manifest.spec;
  return { ...selector, matchLabels: { ...selector.matchLabels, [LABEL.templateHash]: revision.hash } };
}

export const replicaSets = defineResource<RevisionOf<'Deployment'>>({
  ...APPS,
  kind: 'ReplicaSet',
  plural: 'replicasets',
  short: 'rs',
  sources: (world) => revisionsOf(world, 'Deployment'),
  identify: ({ workload, revision: { name, template, hash, createdAt } }, world) => ({
    name,
    namespace: identifyWorkload(workload, world).namespace,
    labels: { ...template.metadata?.labels, [LABEL.templateHash]: hash },
    createdAt,
  }),
  body: (source) => {
    const { replicas, template, pods, readyPods } = source.revision;
    return {
      metadata: { ownerReferences: [ownerReference('Deployment', source.workload.manifest.metadata.name)] },
      spec: { replicas, selector: revisionSelector(source), template },
      status: { replicas: pods.size, readyReplicas: readyPods },
    };
  },
  columns: [
    ['DESIRED', ({ revision }) => revision.replicas],
    ['CURRENT', ({ revision }) => revision.pods.size],
    ['READY', ({ revision }) => revision.readyPods],
    AGE,
  ],
});
