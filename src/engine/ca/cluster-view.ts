import { digestOf } from './digest';
import type { CaNode } from './host';
import { isExpendable } from './pod-traits';
import { readinessOf, upcomingIn } from './readiness';
import type { Scan } from './scan';
import { nodeMaker, templateOf } from './templates';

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
    if (digestOf(node).lowestPriority >= options.caExpendableBelowPriority) continue;
    snapshot.removeAll(
      node.pods.filter(({ shape }) => isExpendable(shape, options)),
      node,
    );
  }
  return upcoming;
}
