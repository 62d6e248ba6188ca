import { digestOf } from './digest';
import type { CaNode } from './host';
import { isExpendable } from './pod-traits';
import { readinessOf, upcomingIn } from './readiness';
import type { Scan } from './scan';
import { nodeMaker, templateOf } from './templates';

/**
 * Resets the snapshot to the autoscaler's view: no expendable pods, and a template node for each upcoming node. Returns
 * the upcoming instances by template node name.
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
