import { toTimestamp } from '../../engine/base/clock';
import type { PodShape } from '../../engine/cluster/placement';
import { podEvent } from '../../engine/cluster/pods';
import type { Pod, World } from '../../engine/cluster/world';
import { failureMessage } from '../../engine/scheduler/report';
import { gracePeriodOf } from '../../kube/container-timing';
import type { Container, PodSpec } from '../../kube/objects/pod';
import { qosClass, runningContainers } from '../../kube/requests';
import { compareText, field, formatAge, indent, NONE, optionalField, section } from '../printers';
import { describeContainers, describePlacement, describeResources, describeSpreading } from './pod-spec';
import { podConditions, podStatus, reportContainer, waitingReason, type ContainerState } from './pod-status';
import { ownedBy, type ObjectName } from './references';
import { AGE, defineResource, namesOfKind, toLongDate, type CommonLines } from './resource';
import { describeMounts, withClaimVolumes } from './storage';
import { storedPodSpec } from './stored';

/** The API server copies a limit to an absent request. */
function withRequests(container: Container): Container {
  const { limits, requests } = container.resources ?? {};
  return limits ? { ...container, resources: { limits, requests: { ...limits, ...requests } } } : container;
}

const storedSpecs = new WeakMap<PodShape, PodSpec>();

function specOf({ shape, node }: Pod): PodSpec {
  let spec = storedSpecs.get(shape);
  if (!spec) {
    const { containers, initContainers } = shape.spec;
    const filled = { containers: containers.map(withRequests), initContainers: initContainers?.map(withRequests) };
    spec = { ...storedPodSpec({ ...shape.spec, ...filled }), priority: shape.priority };
    storedSpecs.set(shape, spec);
  }
  return node ? { ...spec, nodeName: node.name } : spec;
}

function ownerOf({ shape: { owner, namespace }, pinnedNode }: Pod): ObjectName | null {
  if (owner?.kind === 'Node' && pinnedNode) return { kind: 'Node', name: pinnedNode.name };
  return owner && { kind: owner.kind, name: owner.name, namespace };
}

const graceOf = ({ shape }: Pod): number => gracePeriodOf(shape.spec);

function metadataOf(world: World, pod: Pod): object {
  const owner = ownerOf(pod);
  // The timestamp is when its grace period ends.
  const deletion = pod.deletedAt !== null && {
    deletionTimestamp: toTimestamp(world, pod.deletedAt + graceOf(pod)),
    deletionGracePeriodSeconds: graceOf(pod),
  };
  return { ...deletion, ...(owner && ownedBy(owner)) };
}

/** Selecting or sorting reads one part of every pod, so each part is made only when it is read. */
const body = (pod: Pod, world: World): { metadata: object; spec: PodSpec; status: object } => ({
  get metadata() {
    return metadataOf(world, pod);
  },
  get spec() {
    return withClaimVolumes(specOf(pod), world.storage.mounts.get(pod));
  },
  get status() {
    return podStatus(pod, world);
  },
});

function statusCell(pod: Pod): string {
  if (pod.deletedAt !== null) return 'Terminating';
  if (!pod.node) return 'Pending';
  return pod.runningSince === null ? waitingReason(pod) : 'Running';
}

function readyCell(pod: Pod): string {
  const containers = runningContainers(pod.shape.spec);
  return `${containers.filter((container) => reportContainer(pod, container)?.ready).length}/${containers.length}`;
}

function restartsCell({ restarts, lastTermination }: Pod, { time }: World): string {
  return lastTermination ? `${restarts} (${formatAge(time - lastTermination.finishedAt)} ago)` : String(restarts);
}

function describeState(world: World, label: string, state: ContainerState): string[] {
  if ('waiting' in state) return [...field(label, 'Waiting'), ...indent(field('Reason', state.waiting))];
  if ('runningSince' in state)
    return [...field(label, 'Running'), ...indent(field('Started', toLongDate(world, state.runningSince)))];
  return [
    ...field(label, 'Terminated'),
    ...indent([
      ...field('Reason', state.reason),
      ...field('Exit Code', state.exitCode),
      ...field('Started', toLongDate(world, state.startedAt)),
      ...field('Finished', toLongDate(world, state.finishedAt)),
    ]),
  ];
}

function describeContainerStatus(world: World, pod: Pod, container: Container): string[] {
  const report = reportContainer(pod, container);
  if (!report) return [];
  return [
    ...describeState(world, 'State', report.state),
    ...(report.lastState ? describeState(world, 'Last State', report.lastState) : []),
    ...field('Ready', report.ready ? 'True' : 'False'),
    ...field('Restart Count', report.restarts),
  ];
}

function describePhase(pod: Pod, { time }: World): string[] {
  if (pod.deletedAt === null) return field('Status', pod.phase);
  return [
    ...field('Status', `Terminating (lasts ${formatAge(time - pod.deletedAt - graceOf(pod))})`),
    ...field('Termination Grace Period', `${graceOf(pod)}s`),
  ];
}

function details(pod: Pod, world: World, { metadata }: CommonLines): string[] {
  const spec = specOf(pod);
  const owner = ownerOf(pod);
  const conditions = podConditions(pod, world).map(({ type, status }) => `${type} \t${status}`);
  return [
    ...field('Priority', pod.shape.priority),
    ...optionalField('Priority Class Name', spec.priorityClassName),
    ...field('Node', pod.node?.name ?? NONE),
    ...(pod.startedAt === null ? [] : field('Start Time', toLongDate(world, pod.startedAt))),
    ...metadata,
    ...describePhase(pod, world),
    ...optionalField('Controlled By', owner && `${owner.kind}/${owner.name}`),
    ...optionalField('NominatedNodeName', pod.nominatedNode),
    ...section('Resources', describeResources(spec.resources)),
    ...describeContainers(spec, (container) => describeContainerStatus(world, pod, container)),
    ...section('Conditions', conditions.length > 0 ? ['Type\tStatus', ...conditions] : []),
    ...describeMounts(world.storage.mounts.get(pod) ?? []),
    ...field('QoS Class', qosClass(spec)),
    ...describePlacement(spec),
    ...describeSpreading(spec),
  ];
}

/** As the API server lists them. */
export const inListOrder = (some: readonly Pod[]): Pod[] =>
  some.toSorted((a, b) => compareText(`${a.shape.namespace}/${a.name}`, `${b.shape.namespace}/${b.name}`));

export const pods = defineResource<Pod>({
  ...namesOfKind('Pod'),
  sources: (world) => world.pods.values(),
  identify: ({ name, createdAt, node, shape: { namespace, labels, annotations, owner } }) => ({
    name,
    namespace,
    labels,
    // kubectl identifies a static pod by this annotation.
    annotations: owner?.kind === 'Node' && node ? { ...annotations, 'kubernetes.io/config.mirror': name } : annotations,
    createdAt,
  }),
  body,
  columns: [['READY', readyCell], ['STATUS', statusCell], ['RESTARTS', restartsCell], AGE],
  wideColumns: [
    ['IP', () => NONE],
    ['NODE', ({ node }) => node?.name ?? NONE],
    ['NOMINATED NODE', ({ nominatedNode }) => nominatedNode ?? NONE],
    ['READINESS GATES', () => NONE],
  ],
  details,
  standingEvent: (pod, world) =>
    pod.unschedulableSince === null
      ? null
      : { time: pod.unschedulableSince, ...podEvent(pod, 'Warning', 'FailedScheduling', failureMessage(world, pod)) },
});
