import { livePodCount } from '../../engine/api/scaling';
import { toTimestamp } from '../../engine/base/clock';
import type { Pod, Revision, TemplateVersion, Workload, World } from '../../engine/cluster/world';
import { isPastDeadline, isPause, progressMessage } from '../../engine/controllers/progress';
import { STATIC_POD } from '../../gke/system-pods';
import { partitionOf, rollingUpdateOf } from '../../kube/defaults';
import type { ManifestOfKind } from '../../kube/kinds';
import {
  hashLabels,
  namespaceOf,
  podTemplateOf,
  REPLICA_SET_OWNERS,
  resolveCount,
  type ReplicaSetOwner,
  type WorkloadManifest,
} from '../../kube/manifests';
import type { PodTemplate } from '../../kube/objects/pod';
import type { DeploymentSpec } from '../../kube/objects/workloads';
import type { LabelSelector } from '../../kube/selectors';
import { ANNOTATION } from '../../kube/well-known';
import { formatLabelQuery } from '../label-query';
import { field, indent, joinedPairs, NONE, section, underlined } from '../printers';
import { describeTemplate } from './pod-spec';
import { ownedBy } from './references';
import { AGE, defineResource, identifyManifest, namesOfKind, type CommonLines, type Identity } from './resource';
import { imageOf, storedTemplate, withoutEmpty } from './stored';

export type WorkloadOf<K extends WorkloadManifest['kind']> = Workload & { manifest: ManifestOfKind<K> };

export function workloadsOf<K extends WorkloadManifest['kind']>(world: World, kind: K): WorkloadOf<K>[] {
  return [...world.workloads.values()].filter((workload): workload is WorkloadOf<K> => workload.manifest.kind === kind);
}

export const identifyWorkload = ({ manifest }: Workload, world: World): Identity => identifyManifest(manifest, world);

export function containerColumns<Source>(
  templateOf: (source: Source) => PodTemplate,
): [header: string, cell: (source: Source) => string][] {
  return [
    [
      'CONTAINERS',
      (source) =>
        templateOf(source)
          .spec.containers.map(({ name }) => name)
          .join(),
    ],
    ['IMAGES', (source) => templateOf(source).spec.containers.map(imageOf).join()],
  ];
}

export const CONTAINER_COLUMNS = containerColumns(({ manifest }: Workload) => podTemplateOf(manifest));

type Selecting = WorkloadOf<'Deployment' | 'StatefulSet' | 'DaemonSet'>;

const selectorOf = ({ manifest }: Selecting): string => formatLabelQuery(manifest.spec.selector);
const readyCell = ({ readyPods, replicas }: Workload): string => `${readyPods}/${replicas}`;

export const updatedPods = ({ revisions, templateHash }: Workload): number =>
  revisions.find(({ hash }) => hash === templateHash)?.livePods ?? 0;

/** The template as the API server would hold it, with the last restart's annotation. */
export const liveTemplate = (world: World, { manifest, restartedAt }: Workload): PodTemplate =>
  versionTemplate(world, { template: podTemplateOf(manifest), restartedAt });

export function versionTemplate(world: World, version: Pick<TemplateVersion, 'template' | 'restartedAt'>): PodTemplate {
  const { restartedAt, template } = version;
  const { metadata, spec } = template;
  const mark = restartedAt !== null && { [ANNOTATION.restartedAt]: toTimestamp(world, restartedAt) };
  return storedTemplate({ metadata: { ...metadata, annotations: { ...metadata?.annotations, ...mark } }, spec });
}

/** Terminating pods count too. Those that have ended are gone. */
function describePods(pods: Iterable<Pod>): string[] {
  const phases = Array.from(pods, ({ phase }) => phase);
  const running = phases.filter((phase) => phase === 'Running').length;
  return field('Pods Status', `${running} Running / ${phases.length - running} Waiting / 0 Succeeded / 0 Failed`);
}

function replicatedBody(
  world: World,
  workload: WorkloadOf<'Deployment' | 'StatefulSet'>,
  moreStatus?: object,
): { spec: object; status: object } {
  const { manifest, replicas, readyPods } = workload;
  return {
    spec: { ...manifest.spec, replicas, template: liveTemplate(world, workload) },
    status: {
      // A StatefulSet has this count even when it is zero.
      ...(manifest.kind === 'StatefulSet' && { replicas: 0 }),
      ...withoutEmpty({
        replicas: livePodCount(workload),
        updatedReplicas: updatedPods(workload),
        readyReplicas: readyPods,
        availableReplicas: readyPods,
        ...moreStatus,
      }),
    },
  };
}

const strategyOf = (spec: DeploymentSpec): ReturnType<typeof rollingUpdateOf> | null =>
  spec.strategy?.type === 'Recreate' ? null : rollingUpdateOf(spec);

type Condition = Record<'type' | 'status' | 'reason', string> & { message?: string };

function availability({ manifest, replicas, readyPods }: WorkloadOf<'Deployment'>): Condition {
  const spared = resolveCount(strategyOf(manifest.spec)?.maxUnavailable ?? 0, replicas, Math.floor);
  return readyPods >= replicas - spared
    ? { type: 'Available', status: 'True', reason: 'MinimumReplicasAvailable' }
    : { type: 'Available', status: 'False', reason: 'MinimumReplicasUnavailable' };
}

export function progressing(workload: Workload): Condition[] {
  const { progress } = workload;
  if (!progress) return [];
  const status = isPastDeadline(workload) ? 'False' : isPause(progress) ? 'Unknown' : 'True';
  return [{ type: 'Progressing', status, reason: progress.reason, message: progressMessage(workload, progress) }];
}

const conditionsOf = (workload: WorkloadOf<'Deployment'>): Condition[] => [
  availability(workload),
  ...progressing(workload),
  ...(workload.creationRefused ? [{ type: 'ReplicaFailure', status: 'True', reason: 'FailedCreate' }] : []),
];

const unavailablePods = ({ replicas, readyPods }: Workload): number => Math.max(0, replicas - readyPods);

function describeDeployment(
  workload: WorkloadOf<'Deployment'>,
  world: World,
  { created, metadata }: CommonLines,
): string[] {
  const { manifest, replicas, readyPods, revisions, templateHash } = workload;
  const conditions = conditionsOf(workload).map(({ type, status, reason }) => [type, status, reason]);
  const listRevisions = (current: boolean): string =>
    revisions
      .filter(({ hash }) => (hash === templateHash) === current)
      .map(({ name, livePods, replicas: wanted }) => `${name} (${livePods}/${wanted} replicas created)`)
      .join(', ') || NONE;
  const rolling = strategyOf(manifest.spec);
  const counts = `${replicas} desired | ${updatedPods(workload)} updated | ${livePodCount(workload)} total`;
  return [
    ...created,
    ...metadata,
    ...field('Selector', selectorOf(workload)),
    ...field('Replicas', `${counts} | ${readyPods} available | ${unavailablePods(workload)} unavailable`),
    ...field('StrategyType', rolling ? 'RollingUpdate' : 'Recreate'),
    ...field('MinReadySeconds', manifest.spec.minReadySeconds ?? 0),
    ...(rolling
      ? field('RollingUpdateStrategy', `${rolling.maxUnavailable} max unavailable, ${rolling.maxSurge} max surge`)
      : []),
    ...describeTemplate(liveTemplate(world, workload)),
    ...section('Conditions', underlined(['Type', 'Status', 'Reason'], conditions)),
    ...field('OldReplicaSets', listRevisions(false)),
    ...field('NewReplicaSet', listRevisions(true)),
  ];
}

const APPS = { apiVersion: 'apps/v1', namespaced: true, identify: identifyWorkload };

export const deployments = defineResource<WorkloadOf<'Deployment'>>({
  ...APPS,
  ...namesOfKind('Deployment'),
  sources: (world) => workloadsOf(world, 'Deployment'),
  body: (workload, world) =>
    replicatedBody(world, workload, {
      unavailableReplicas: unavailablePods(workload),
      conditions: conditionsOf(workload),
    }),
  columns: [['READY', readyCell], ['UP-TO-DATE', updatedPods], ['AVAILABLE', ({ readyPods }) => readyPods], AGE],
  wideColumns: [...CONTAINER_COLUMNS, ['SELECTOR', selectorOf]],
  details: describeDeployment,
});

function describeUpdateStrategy(manifest: ManifestOfKind<'StatefulSet'>): string[] {
  const { type, rollingUpdate } = manifest.spec.updateStrategy ?? {};
  const partition = !type || rollingUpdate ? indent(field('Partition', partitionOf(manifest))) : [];
  return [...field('Update Strategy', type ?? 'RollingUpdate'), ...partition];
}

export const statefulSets = defineResource<WorkloadOf<'StatefulSet'>>({
  ...APPS,
  ...namesOfKind('StatefulSet'),
  sources: (world) => workloadsOf(world, 'StatefulSet'),
  body: (workload, world) => replicatedBody(world, workload),
  columns: [['READY', readyCell], AGE],
  wideColumns: CONTAINER_COLUMNS,
  details: (workload, world, { created, metadata }) => [
    ...created,
    ...field('Selector', selectorOf(workload)),
    ...metadata,
    ...field('Replicas', `${workload.replicas} desired | ${livePodCount(workload)} total`),
    ...describeUpdateStrategy(workload.manifest),
    ...describePods(workload.pods),
    ...describeTemplate(liveTemplate(world, workload)),
  ],
});

const nodeSelectorOf = ({ manifest }: Selecting): string => joinedPairs(manifest.spec.template.spec.nodeSelector);

export const daemonSets = defineResource<WorkloadOf<'DaemonSet'>>({
  ...APPS,
  ...namesOfKind('DaemonSet'),
  sources: (world) =>
    workloadsOf(world, 'DaemonSet').filter(({ system, manifest }) => !system || manifest.metadata.name !== STATIC_POD),
  body: (workload, world) => ({
    spec: { ...workload.manifest.spec, template: liveTemplate(world, workload) },
    status: {
      desiredNumberScheduled: workload.replicas,
      currentNumberScheduled: livePodCount(workload),
      numberMisscheduled: 0,
      numberReady: workload.readyPods,
      ...withoutEmpty({ updatedNumberScheduled: updatedPods(workload), numberAvailable: workload.readyPods }),
    },
  }),
  columns: [
    ['DESIRED', ({ replicas }) => replicas],
    ['CURRENT', livePodCount],
    ['READY', ({ readyPods }) => readyPods],
    ['UP-TO-DATE', updatedPods],
    ['AVAILABLE', ({ readyPods }) => readyPods],
    ['NODE SELECTOR', nodeSelectorOf],
    AGE,
  ],
  wideColumns: [...CONTAINER_COLUMNS, ['SELECTOR', selectorOf]],
  details: (workload, world, { metadata }) => [
    ...field('Selector', selectorOf(workload)),
    ...field('Node-Selector', nodeSelectorOf(workload)),
    ...metadata,
    `Desired Number of Nodes Scheduled: ${workload.replicas}`,
    `Current Number of Nodes Scheduled: ${livePodCount(workload)}`,
    `Number of Nodes Scheduled with Up-to-date Pods: ${updatedPods(workload)}`,
    `Number of Nodes Scheduled with Available Pods: ${workload.readyPods}`,
    'Number of Nodes Misscheduled: 0',
    ...describePods(workload.pods),
    ...describeTemplate(liveTemplate(world, workload)),
  ],
});

export interface RevisionOf<K extends WorkloadManifest['kind']> {
  workload: WorkloadOf<K>;
  revision: Revision;
}

function revisionsOf<K extends WorkloadManifest['kind']>(world: World, kind: K): RevisionOf<K>[] {
  return workloadsOf(world, kind).flatMap((workload) => workload.revisions.map((revision) => ({ workload, revision })));
}

type ReplicaSet = RevisionOf<ReplicaSetOwner['kind']>;

function revisionSelector({ workload, revision }: ReplicaSet): LabelSelector {
  const { selector } = workload.manifest.spec;
  return { ...selector, matchLabels: { ...selector.matchLabels, ...hashLabels(workload.manifest, revision.hash) } };
}

function revisionTemplate(world: World, { workload, revision: { hash, template } }: ReplicaSet): PodTemplate {
  const version = workload.versions.find((each) => each.hash === hash);
  const { metadata, spec } = version ? versionTemplate(world, version) : storedTemplate(template);
  return { metadata: { ...metadata, labels: { ...metadata?.labels, ...hashLabels(workload.manifest, hash) } }, spec };
}

function describeReplicaSet(source: ReplicaSet, world: World, { metadata }: CommonLines): string[] {
  const { workload, revision } = source;
  return [
    ...field('Selector', formatLabelQuery(revisionSelector(source))),
    ...metadata,
    ...field('Controlled By', `${workload.manifest.kind}/${workload.manifest.metadata.name}`),
    ...field('Replicas', `${revision.livePods} current / ${revision.replicas} desired`),
    ...describePods([...workload.pods].filter((pod) => pod.revision === revision)),
    ...describeTemplate(revisionTemplate(world, source)),
  ];
}

function revisionAnnotation({ manifest, versions }: Workload, hash: string): Record<string, string> | undefined {
  const version = versions.find((each) => each.hash === hash);
  const domain = manifest.kind === 'Rollout' ? 'rollout.argoproj.io' : 'deployment.kubernetes.io';
  return version && { [`${domain}/revision`]: String(version.revision) };
}

export const replicaSets = defineResource<ReplicaSet>({
  ...APPS,
  kind: 'ReplicaSet',
  plural: 'replicasets',
  short: 'rs',
  sources: (world) => REPLICA_SET_OWNERS.flatMap((kind) => revisionsOf(world, kind)),
  identify: ({ workload, revision: { name, template, hash, createdAt } }, world) => ({
    name,
    namespace: identifyWorkload(workload, world).namespace,
    labels: { ...template.metadata?.labels, ...hashLabels(workload.manifest, hash) },
    annotations: revisionAnnotation(workload, hash),
    createdAt,
  }),
  body: (source, world) => {
    const { replicas, livePods, readyPods } = source.revision;
    const { manifest } = source.workload;
    return {
      metadata: ownedBy({ kind: manifest.kind, name: manifest.metadata.name, namespace: namespaceOf(manifest) }),
      spec: { replicas, selector: revisionSelector(source), template: revisionTemplate(world, source) },
      status: { replicas: livePods, ...withoutEmpty({ readyReplicas: readyPods, availableReplicas: readyPods }) },
    };
  },
  columns: [
    ['DESIRED', ({ revision }) => revision.replicas],
    ['CURRENT', ({ revision }) => revision.livePods],
    ['READY', ({ revision }) => revision.readyPods],
    AGE,
  ],
  wideColumns: [
    ...containerColumns(({ revision }: ReplicaSet) => storedTemplate(revision.template)),
    ['SELECTOR', (source) => formatLabelQuery(revisionSelector(source))],
  ],
  details: describeReplicaSet,
});
