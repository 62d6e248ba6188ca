import type { PlaceablePod } from '../cluster/placement';
import type { CaNode } from './host';
import { isExpendable } from './pod-traits';
import { readinessOf, upcomingIn } from './readiness';
import type { Scan } from './scan';
import { nodeMaker, templateOf } from './templates';

/** The few pods of a node that need a look at every scan. */
interface OddPods {
  revision: number;
  lowestPriority: number;
  terminating: PlaceablePod[];
}

const oddPodsByNode = new WeakMap<CaNode, OddPods>();

export function oddPodsOn(node: CaNode): OddPods {
  let odd = oddPodsByNode.get(node);
  if (odd?.revision === node.revision) return odd;
  odd = { revision: node.revision, lowestPriority: Infinity, terminating: [] };
  for (const pod of node.pods) {
    odd.lowestPriority = Math.min(odd.lowestPriority, pod.shape.priority);
    if (pod.deletedAt !== null) odd.terminating.push(pod);
  }
  oddPodsByNode.set(node, odd);
  return odd;
}

/**
 * Sets the snapshot to the cluster as the autoscaler thinks of it: without expendable pods, and with a template in
 * place of each node that is on its way. Returns those instances by the names of their stand-ins.
 */
export function viewCluster(scan: Scan): Map<string, CaNode> {
  const { snapshot, options } = scan;
  const upcoming = new Map<string, CaNode>();
  const standIns: CaNode[] = [];
  const replaced = new Set<CaNode>();
  for (const group of scan.groups) {
    const instances = group.autoscaled ? upcomingIn(scan, group) : [];
    if (instances.length === 0) continue;
    const makeNode = nodeMaker(templateOf(scan, group));
    for (const instance of instances) {
      const name = `${instance.name} (upcoming)`;
      upcoming.set(name, instance);
      standIns.push(makeNode(name));
      if (readinessOf(scan, instance) === 'notStarted') replaced.add(instance);
    }
  }
  snapshot.reset(
    standIns.length === 0 ? scan.nodes : [...scan.nodes.filter((node) => !replaced.has(node)), ...standIns],
  );
  for (const node of snapshot.nodes) {
    if (oddPodsOn(node.source).lowestPriority >= options.caExpendableBelowPriority) continue;
    snapshot.removeAll(
      node.pods.filter(({ shape }) => isExpendable(shape, options)),
      node,
    );
  }
  return upcoming;
}
