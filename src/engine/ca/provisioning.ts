import { isRegistered } from '../cluster/nodes';
import { backOff, type Backoff } from './backoff';
import type { CaNode, NodeGroup } from './host';
import { notReadyOf, readinessOf } from './readiness';
import type { Scan } from './scan';

// Tracks scale-ups until their nodes register, and cleans up failed ones.

export interface FailedScaleUp {
  group: NodeGroup;
  backoff: Backoff;
  waitedSeconds: number;
}

const hasFailed = (node: CaNode): boolean => node.state === 'failed';

export function noteUnregistered({ groups, memory, clock }: Scan): void {
  if (memory.unregisteredSince.size === 0 && groups.every((group) => notReadyOf(group).length === 0)) return;
  const since = new Map<CaNode, number>();
  for (const group of groups) {
    for (const node of notReadyOf(group))
      if (!isRegistered(node)) since.set(node, memory.unregisteredSince.get(node) ?? clock.now);
  }
  memory.unregisteredSince = since;
}

/** Removes completed scale-ups, and backs off the groups whose scale-up failed or timed out. */
export function reviewRequests(scan: Scan): FailedScaleUp[] {
  const { memory, clock, options } = scan;
  const failures: FailedScaleUp[] = [];
  for (const [id, { latestAt }] of memory.requests) {
    const group = scan.groups.find((other) => other.id === id);
    const waiting = group && notReadyOf(group).some((node) => readinessOf(scan, node) !== 'unready');
    if (group && waiting) {
      const cause = !notReadyOf(group).some(hasFailed)
        ? 'timeout'
        : scan.host.lacksQuota?.(group)
          ? 'quota'
          : 'stockout';
      if (cause === 'timeout' && !clock.passed(latestAt + options.caProvisionTimeoutSeconds)) continue;
      failures.push({ group, backoff: backOff(scan, group, cause), waitedSeconds: clock.now - latestAt });
    }
    memory.requests.delete(id);
    scan.changed = true;
  }
  return failures;
}

function deleteInstances(scan: Scan, choose: (group: NodeGroup) => CaNode[]): boolean {
  const doomed = scan.groups.flatMap((group) => (group.autoscaled ? choose(group) : []));
  if (doomed.length === 0) return false;
  for (const node of doomed) scan.host.deleteInstance(node);
  scan.groups = scan.host.groups();
  scan.changed = true;
  return true;
}

export function deleteLongUnregistered(scan: Scan): void {
  if (scan.memory.unregisteredSince.size === 0) return;
  deleteInstances(scan, (group) =>
    notReadyOf(group)
      .filter((node) => readinessOf(scan, node) === 'longUnregistered')
      .slice(0, Math.max(0, group.instances.length - group.minSize)),
  );
}

/** True if the cloud had failed to create any. */
export function deleteFailedInstances(scan: Scan): boolean {
  return (
    scan.memory.unregisteredSince.size > 0 && deleteInstances(scan, (group) => notReadyOf(group).filter(hasFailed))
  );
}
