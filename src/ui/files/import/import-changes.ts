import { KINDS, type Manifest } from '../../../kube/kinds';
import { isWorkload } from '../../../kube/manifests';
import { LIMITS } from '../../../kube/schema/limits';
import { tagChange, type Action, type Change } from '../../../scenario/actions';
import { autopilotProblemsOf } from '../../../scenario/autopilot-actions';
import type { Scenario } from '../../../scenario/scenario';
import { shiftStartTime } from '../../../scenario/start-time';
import { withUserActions } from '../../../scenario/user-actions';

/** Objects that affect pod admission come first, and objects that refer to a workload last. */
const rank = (manifest: Manifest): number => (KINDS[manifest.kind].admits ? 0 : isWorkload(manifest) ? 1 : 2);

/** The changes that add imported manifests to a running cluster. */
export function importChanges({ manifests, apps, timeline }: Scenario): Change[] {
  return [
    ...manifests.toSorted((first, second) => rank(first) - rank(second)).map((apply) => ({ apply, imported: true })),
    ...Object.entries(apps).map(([name, app]) => ({ app: { name, ...app } })),
    ...timeline.map(({ at: _at, ...change }) => change),
  ];
}

const changesPools = (action: Action): boolean =>
  'pool' in action || ('delete' in action && action.delete.kind === 'NodePool');

/**
 * The revised scenario for imports that are more than actions, or else null. Imported pools replace the scenario's from
 * 0:00, since creating them mid-run would cause an outage. Recorded traffic replaces later scripted load.
 */
export function importRevision(imported: Scenario, running: Scenario, time: number): Partial<Scenario> | null {
  const isAutopilot = imported.cluster.mode === 'autopilot';
  const hasPools = isAutopilot || imported.cluster.nodePools !== undefined;
  const isReplayed = (app: string): boolean =>
    Object.hasOwn(imported.apps, app) && typeof imported.apps[app]?.load === 'object';
  const hasTraffic = Object.keys(imported.apps).some(isReplayed);
  if (!hasPools && !hasTraffic) return null;
  const kept = running.timeline.filter((action) => {
    const { kind, body } = tagChange(action);
    if (isAutopilot && autopilotProblemsOf(action).length > 0) return false;
    return !(hasPools && changesPools(action)) && !(kind === 'load' && action.at > time && isReplayed(body.app));
  });
  return {
    timeline: withUserActions({ ...running, timeline: kept }, importChanges(imported), time),
    ...(hasPools && { cluster: imported.cluster }),
    // The moment shown becomes the time of the traffic's first row.
    ...(imported.startTime && { startTime: shiftStartTime(imported.startTime, -time) }),
    ...(hasTraffic && { duration: Math.min(LIMITS.seconds, Math.max(running.duration, time + imported.duration)) }),
  };
}
