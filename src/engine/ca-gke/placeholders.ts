import { prioritiesOf } from '../../gke/class-priorities';
import { keyOfManifest, namespaceOf, podTemplateOf, qualifiedName } from '../../kube/manifests';
import type { CapacityBuffer, ComputeClass } from '../../kube/manifests';
import type { Priority } from '../../kube/objects/compute-class';
import type { PodSpec, PodTemplate } from '../../kube/objects/pod';
import { podAmount, toAmount } from '../../kube/requests';
import { LIMITS } from '../../kube/schema/limits';
import type { Labels } from '../../kube/selectors';
import { ANNOTATION, DEFAULT_NAMESPACE, LABEL } from '../../kube/well-known';
import { applyPodDefaults } from '../admission/pod-defaults';
import { hintFor } from '../ca/hints';
import { PLACEHOLDER_OWNER } from '../ca/pod-traits';
import { isDefaultClass } from '../cluster/compute-classes';
import { manifestsOfKind } from '../cluster/config';
import { perRevision } from '../cluster/per-revision';
import { createPodShape, type PlaceablePod, type PodShape } from '../cluster/placement';
import type { World } from '../cluster/world';

// Capacity buffers and the minimums of ComputeClasses are pods that exist only in the autoscaler's simulation. They
// cause scale-ups and hold nodes, and the scheduler sees their room as free.

/** Those of one buffer or minimum. Their `app` is the object's kind and name, such as `CapacityBuffer/spare`. */
export interface Placeholders {
  readonly shape: PodShape;
  readonly pods: readonly PlaceablePod[];
}

interface Wanted {
  app: string;
  namespace: string;
  labels: Labels;
  spec: PodSpec;
  count: number;
}

function templateFor(world: World, buffer: CapacityBuffer): { template: PodTemplate; replicas: number } | undefined {
  const { podTemplateRef, scalableRef } = buffer.spec;
  const namespace = namespaceOf(buffer);
  if (!scalableRef) {
    const found = manifestsOfKind(world, 'PodTemplate', namespace).find(
      (each) => each.metadata.name === podTemplateRef?.name,
    );
    return found && { template: found.template, replicas: 0 };
  }
  const workload = world.workloads.get(qualifiedName({ name: scalableRef.name, namespace }));
  if (workload?.manifest.kind !== scalableRef.kind) return undefined;
  return { template: podTemplateOf(workload.manifest), replicas: workload.replicas };
}

/** The larger of `replicas` and `percentage`, within `limits`. */
function unitsOf(
  { spec: { replicas, percentage, limits = {} } }: CapacityBuffer,
  pod: PodSpec,
  ofWorkload: number,
): number {
  const fitting = Object.entries(limits).map(([resource, limit]) => {
    const request = podAmount(pod, 'requests', resource);
    return request > 0 ? Math.floor(toAmount(resource, limit) / request) : Infinity;
  });
  const asked =
    (replicas ?? percentage) === undefined
      ? Infinity
      : Math.max(replicas ?? 0, Math.ceil(((percentage ?? 0) * ofWorkload) / 100));
  const units = Math.min(asked, ...fitting);
  return units < Infinity ? Math.min(units, LIMITS.replicas) : 0;
}

/** Undefined while what it refers to is missing. */
export function wantedByBuffer(world: World, buffer: CapacityBuffer): Wanted | undefined {
  const found = templateFor(world, buffer);
  if (!found) return undefined;
  const namespace = namespaceOf(buffer);
  const spec = applyPodDefaults(world, namespace, found.template.spec);
  const labels = found.template.metadata?.labels ?? {};
  return { app: keyOfManifest(buffer), namespace, labels, spec, count: unitsOf(buffer, spec, found.replicas) };
}

const selectorFor = ({ machineType, gpu, spot }: Priority): Labels => ({
  ...(machineType && { [LABEL.instanceType]: machineType }),
  ...(gpu && { [LABEL.accelerator]: gpu.type }),
  ...(spot !== undefined && { [LABEL.provisioning]: spot ? 'spot' : 'standard' }),
});

/** They request nothing, so busy nodes count. A host port gives each a node of its own. */
function wantedByClass(world: World, computeClass: ComputeClass): Wanted[] {
  const { spec, metadata } = computeClass;
  const ofClass: Labels = isDefaultClass(world, computeClass) ? {} : { [LABEL.computeClass]: metadata.name };
  const floors = [...prioritiesOf(spec), { minimumCapacity: spec.minimumCapacity }];
  return floors.map((floor, index) => ({
    app: keyOfManifest(computeClass),
    namespace: DEFAULT_NAMESPACE,
    labels: {},
    spec: {
      nodeSelector: { ...ofClass, ...selectorFor(floor) },
      tolerations: [{ operator: 'Exists' }],
      containers: [{ name: 'minimum', ports: [{ containerPort: 1, hostPort: 65_535 - index }] }],
    },
    count: floor.minimumCapacity?.targetNodeCount ?? 0,
  }));
}

function shapeOf({ app, namespace, labels, spec }: Wanted): PodShape {
  const annotations = { [ANNOTATION.safeToEvict]: 'true' };
  const owner = { kind: PLACEHOLDER_OWNER, name: app };
  return createPodShape({ app, namespace, labels, annotations, owner, spec: { ...spec, priority: 0 } });
}

const sourcesOf = perRevision('configRevision', (world) => ({
  classes: manifestsOfKind(world, 'ComputeClass'),
  buffers: manifestsOfKind(world, 'CapacityBuffer'),
}));

/** Keeps the pods that are still wanted, because the autoscaler remembers where it put them. */
export function updatePlaceholders(world: World): void {
  const { ca, time } = world;
  const { classes, buffers } = sourcesOf(world);
  if (classes.length + buffers.length + ca.placeholders.size === 0) return;
  const wanted = [
    ...classes.flatMap((each) => wantedByClass(world, each)),
    ...buffers.flatMap((each) => wantedByBuffer(world, each) ?? []),
  ].filter(({ count }) => count > 0);
  const before = ca.placeholders;
  ca.placeholders = new Map(
    wanted.map((each) => {
      const key = JSON.stringify([each.app, each.labels, each.spec]);
      const { shape, pods } = before.get(key) ?? { shape: shapeOf(each), pods: [] };
      const podAt = (index: number): PlaceablePod =>
        pods[index] ?? {
          name: `placeholder-${index}`,
          shape,
          createdAt: time,
          startedAt: null,
          deletedAt: null,
          nominatedNode: null,
        };
      return [key, { shape, pods: Array.from({ length: each.count }, (_, index) => podAt(index)) }];
    }),
  );
}

export const placeholderPods = ({ ca }: World): PlaceablePod[] =>
  [...ca.placeholders.values()].flatMap(({ pods }) => pods);

/** Those that the last scan counted as being on this node. */
export const placeholdersOn = (world: World, node: string): PlaceablePod[] =>
  placeholderPods(world).filter((pod) => hintFor(world.ca.memory.pendingHints, pod) === node);

/** How many of an object's placeholders have room on a node that exists. */
export const placeholdersPlaced = (world: World, app: string): number =>
  placeholderPods(world).filter(
    (pod) => pod.shape.app === app && world.nodes.has(hintFor(world.ca.memory.pendingHints, pod) ?? ''),
  ).length;
