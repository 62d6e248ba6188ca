import { range } from '../lib/util.mjs';

const ROUNDS = 9;
const LAST_ROUND_OF_CHANGES = 5;

function strategyOf(r) {
  if (r.chance(0.15)) return { type: 'Recreate' };
  if (r.chance(0.25)) return undefined;
  const maxSurge = r.pick([0, 1, 2, 3, '10%', '25%', '50%', '100%']);
  const maxUnavailable = r.pick([...(maxSurge === 0 ? [] : [0, 0]), 1, 2, '10%', '25%', '50%', '100%']);
  return { type: 'RollingUpdate', rollingUpdate: { maxSurge, maxUnavailable } };
}

export default function generate(r) {
  const kind = r.chance(0.7) ? 'Deployment' : 'StatefulSet';
  const size = () => (kind === 'Deployment' ? r.pick([1, 2, 3, 4, 5, 7, 10, 13, 16]) : r.int(1, 4));
  const spec =
    kind === 'Deployment'
      ? { replicas: size(), strategy: strategyOf(r) }
      : { replicas: size(), podManagementPolicy: r.pick(['OrderedReady', 'Parallel']) };
  const versions = ['v1'];
  const change = (round) => {
    if (round > 0 && r.chance(0.55)) return { replicas: r.chance(0.08) ? 0 : size() };
    if (round > 0 && kind === 'StatefulSet' && r.chance(0.3)) return { deletePod: `web-${r.int(0, 2)}` };
    if (round > 0 && r.chance(0.3)) return { version: r.pick(versions) };
    versions.push(`${r.chance(0.3) ? 'stuck' : 'v'}${versions.length + 1}`);
    return { version: versions.at(-1) };
  };
  const changes = (round) => round === 0 || (round <= LAST_ROUND_OF_CHANGES && r.chance(0.55));
  return { kind, spec, rounds: range(ROUNDS).map((round) => (changes(round) ? change(round) : {})) };
}
