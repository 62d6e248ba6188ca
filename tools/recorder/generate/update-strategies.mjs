// Cases for the rollouts suite, with the settings that hold an update back or widen it.
import { range } from '../lib/util.mjs';

const ROUNDS = 9;
const LAST_ROUND_OF_CHANGES = 5;
/** The recorder ages each Ready pod by more than this after one round. */
const MIN_READY_SECONDS = 3600;

function nextVersion(r, versions) {
  if (versions.length > 1 && r.chance(0.25)) return { version: r.pick(versions) };
  versions.push(`${r.chance(0.25) ? 'stuck' : 'v'}${versions.length + 1}`);
  return { version: versions.at(-1) };
}

function deployment(r) {
  const size = () => r.pick([1, 2, 3, 5, 8, 12]);
  const rollingUpdate = { maxSurge: r.pick([1, 2, '25%', '50%']), maxUnavailable: r.pick([0, 1, '25%']) };
  const strategy = r.chance(0.15) ? { type: 'Recreate' } : { rollingUpdate };
  const versions = ['v1'];
  const pausedAt = r.int(0, 2);
  const resumedAt = pausedAt + r.int(2, 6);
  const change = (round) => {
    if (round === pausedAt || round === resumedAt) return { set: { paused: round === pausedAt } };
    if (round > LAST_ROUND_OF_CHANGES || (round > 0 && r.chance(0.25))) return {};
    return round > 0 && r.chance(0.55) ? { replicas: r.chance(0.15) ? 0 : size() } : nextVersion(r, versions);
  };
  return { kind: 'Deployment', spec: { replicas: size(), strategy }, rounds: range(ROUNDS).map(change) };
}

function statefulSet(r) {
  const partitioned = () => ({ type: 'RollingUpdate', rollingUpdate: { partition: r.int(0, 3) } });
  const updateStrategy = r.pick([{ type: 'OnDelete' }, { type: 'RollingUpdate' }, partitioned(), partitioned()]);
  const spec = {
    replicas: r.int(2, 4),
    podManagementPolicy: r.pick(['OrderedReady', 'Parallel']),
    updateStrategy,
    minReadySeconds: r.chance(0.35) ? MIN_READY_SECONDS : undefined,
  };
  const versions = ['v1'];
  const change = (round) => {
    if (round === 0) return nextVersion(r, versions);
    if (round > LAST_ROUND_OF_CHANGES || r.chance(0.3)) return {};
    if (r.chance(0.4)) return { deletePod: `web-${r.int(0, 2)}` };
    if (updateStrategy.rollingUpdate && r.chance(0.4)) return { set: { updateStrategy: partitioned() } };
    return r.chance(0.6) ? { replicas: r.int(1, 4) } : nextVersion(r, versions);
  };
  return { kind: 'StatefulSet', spec, rounds: range(ROUNDS).map(change) };
}

/** The controller picks nodes at random, so a case has at most two versions, which keeps its counts certain. */
function daemonSet(r) {
  const amount = r.pick([1, 2, 3, '10%', '50%', '100%']);
  const rollingUpdate = r.chance(0.4) ? { maxSurge: amount, maxUnavailable: 0 } : { maxUnavailable: amount };
  const spec = {
    updateStrategy: r.chance(0.1) ? { type: 'OnDelete' } : r.chance(0.1) ? undefined : { rollingUpdate },
    minReadySeconds: r.chance(0.35) ? MIN_READY_SECONDS : undefined,
  };
  const undoneAt = r.int(1, ROUNDS + 3);
  const version = r.chance(0.3) ? 'stuck2' : 'v2';
  const change = (round) => (round === 0 ? { version } : round === undoneAt ? { version: 'v1' } : {});
  return { kind: 'DaemonSet', spec, rounds: range(ROUNDS).map(change) };
}

export default function generate(r) {
  return r.pick([deployment, statefulSet, daemonSet])(r);
}
