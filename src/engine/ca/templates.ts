import { Cache } from '../base/caching';
import { MINUTE } from '../../kube/duration';
import { addResources, noResources, type Resources } from '../../kube/requests';
import { LABEL, TAINT } from '../../kube/well-known';
import { noObjects } from '../base/v8-shapes';
import type { PlaceablePod, PodShape } from '../cluster/placement';
import { checkEligibility } from '../scheduler/node-filters';
import type { CaNode, NodeGroup, Template } from './host';
import { isNodeBound } from './pod-traits';
import { isUsable } from './readiness';
import type { Scan } from './scan';

const STABLE_SECONDS = MINUTE;

/** The autoscaler's own taints and those for a node's condition, which a new node would not have. */
export const isPassingTaint = (key: string): boolean =>
  key === TAINT.toBeDeleted ||
  key === TAINT.deletionCandidate ||
  key === TAINT.defragCandidate ||
  key.startsWith('node.kubernetes.io/');

// Every scan must store a template, though few use it. An unchanged node is not copied again.
const copies = new Cache<CaNode, { revision: number; template: Template }>();

function copyOf(node: CaNode): Template {
  const known = copies.get(node);
  if (known?.revision === node.revision) return known.template;
  const { labels, capacity, allocatable, maxPods } = node;
  const shapes = node.pods.filter((pod) => isNodeBound(pod.shape) && pod.deletedAt === null).map((pod) => pod.shape);
  const taints = node.taints.filter(({ key }) => !isPassingTaint(key));
  const template = { labels, taints, capacity, allocatable, maxPods, shapes, copiedFrom: node.name };
  copies.set(node, { revision: node.revision, template });
  return template;
}

/** Stores a copy of each group's first stable node, for use after the node is gone. */
export function rememberTemplates({ groups, memory, clock }: Scan): void {
  for (const { id, instances, version } of groups) {
    const model = instances.find(
      (node) => isUsable(node) && !node.outdated && clock.passed(node.stateChangedAt + STABLE_SECONDS),
    );
    if (model) memory.templates.set(id, { version, template: copyOf(model) });
    else if (memory.templates.get(id)?.version !== version) memory.templates.delete(id);
  }
}

/** Drops the stored state of deleted groups. */
export function forgetLostGroups({ groups, memory }: Scan): void {
  for (const known of [memory.templates, memory.groupActivity]) {
    if (known.size <= groups.length) continue;
    for (const id of known.keys()) if (!groups.some((group) => group.id === id)) known.delete(id);
  }
}

/** Adds the DaemonSet pods that would run on the node and are missing. */
export function withDaemonSets(template: Template, daemonSets: readonly PodShape[]): Template {
  const node = { name: '', labels: template.labels, taints: template.taints, unschedulable: false };
  const missing = daemonSets.filter(
    (shape) => !template.shapes.some(({ app }) => app === shape.app) && checkEligibility(shape, node) === null,
  );
  return { ...template, shapes: [...template.shapes, ...missing] };
}

export function templateOf(scan: Scan, group: NodeGroup): Template {
  let template = scan.templates.get(group.id);
  if (template) return template;
  template = scan.memory.templates.get(group.id)?.template;
  if (!template || scan.options.caForceDaemonSets) {
    template = withDaemonSets(template ?? scan.host.cloudTemplate(group), scan.host.daemonSets());
  }
  scan.templates.set(group.id, template);
  return template;
}

/** What its DaemonSet and mirror pods take. */
export function overheadOf({ shapes }: Template): Resources {
  const total = noResources();
  for (const { requests } of shapes) addResources(total, requests);
  return total;
}

const residentPod = (shape: PodShape): PlaceablePod => ({
  name: shape.app,
  shape,
  createdAt: 0,
  startedAt: 0,
  deletedAt: null,
  nominatedNode: null,
});

/** Creates simulated nodes. They share their pods, because a snapshot never mutates the nodes that it is given. */
export function nodeMaker(template: Template): (name: string) => CaNode {
  const { taints, capacity, allocatable, maxPods } = template;
  const pods = noObjects<PlaceablePod>();
  for (const shape of template.shapes) pods.push(residentPod(shape));
  const requested = overheadOf(template);
  return (name) => ({
    name,
    labels: { ...template.labels, [LABEL.hostname]: name },
    taints,
    unschedulable: false,
    capacity,
    allocatable,
    maxPods,
    pods,
    requested,
    revision: 0,
    annotations: {},
    state: 'booting',
    stateChangedAt: 0,
    readyAt: 0,
  });
}
