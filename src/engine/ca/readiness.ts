import { MINUTE } from '../../kube/duration';
import { LABEL } from '../../kube/well-known';
import { Cache } from '../base/caching';
import { isRegistered } from '../cluster/nodes';
import type { CaNode, NodeGroup } from './host';
import { gpusIn } from './pod-traits';
import type { Scan } from './scan';

const MAX_STARTUP_SECONDS = 15 * MINUTE;

type Readiness = 'ready' | 'notStarted' | 'unready' | 'unregistered' | 'longUnregistered';

export const isGpuNode = (node: Pick<CaNode, 'labels' | 'allocatable'>): boolean =>
  node.labels[LABEL.accelerator] !== undefined || gpusIn(node.allocatable) > 0;

/** A node that should have GPUs is not ready until it offers them. */
export const isReady = (node: CaNode): boolean =>
  node.state === 'ready' && (!isGpuNode(node) || gpusIn(node.allocatable) > 0);

// The host lists its groups anew when any node has changed, so they serve as keys.
const notReadyIn = new Cache<NodeGroup | readonly NodeGroup[], readonly CaNode[]>();

function notReadyAmong(nodes: readonly CaNode[], key: NodeGroup | readonly NodeGroup[]): readonly CaNode[] {
  let found = notReadyIn.get(key);
  if (!found) notReadyIn.set(key, (found = nodes.filter((node) => !isReady(node))));
  return found;
}

export const notReadyOf = (group: NodeGroup): readonly CaNode[] => notReadyAmong(group.instances, group);

export const isUsable = (node: CaNode): boolean => isReady(node) && !node.unschedulable;

/** Until then, a node that is not ready is taken to be still starting. */
export const startupEndsAt = (node: CaNode): number => node.readyAt + MAX_STARTUP_SECONDS;

export function readinessOf({ clock, memory, options }: Scan, node: CaNode): Readiness {
  if (isReady(node)) return 'ready';
  if (isRegistered(node)) return clock.reached(startupEndsAt(node)) ? 'unready' : 'notStarted';
  const since = memory.unregisteredSince.get(node) ?? clock.now;
  return clock.passed(since + options.caProvisionTimeoutSeconds) ? 'longUnregistered' : 'unregistered';
}

/** The instances that the autoscaler expects to become ready nodes. */
export function upcomingIn(scan: Scan, group: NodeGroup): CaNode[] {
  return notReadyOf(group).filter((node) => {
    const readiness = readinessOf(scan, node);
    return readiness === 'notStarted' || readiness === 'unregistered';
  });
}

const isTooMany = ({ options }: Scan, unready: number, total: number): boolean =>
  unready > options.caOkUnreadyNodes && unready > options.caMaxUnreadyShare * total;

/** Null while the cluster is healthy. */
export function checkClusterHealth(scan: Scan): { unready: number; total: number } | null {
  let unready = 0;
  for (const node of notReadyAmong(scan.nodes, scan.groups)) if (readinessOf(scan, node) === 'unready') unready++;
  return isTooMany(scan, unready, scan.nodes.length) ? { unready, total: scan.nodes.length } : null;
}

export function isGroupHealthy(scan: Scan, group: NodeGroup): boolean {
  const lacking = notReadyOf(group).filter((node) => readinessOf(scan, node) !== 'longUnregistered');
  const awaited = scan.memory.requests.get(group.id)?.increase ?? 0;
  return !isTooMany(scan, lacking.length - awaited, group.instances.filter(isRegistered).length);
}
