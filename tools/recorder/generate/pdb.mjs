export default function generate(r) {
  const replicas = r.pick([1, 2, 3, 4, 5, 7, 10, 11]);
  const amount = r.chance(0.55) ? `${r.pick([0, 1, 10, 25, 33, 34, 50, 66, 75, 90, 100])}%` : r.int(0, replicas + 1);
  const state = r.pick(['unready', 'pending', 'terminating']);
  const others = r.chance(0.5) ? r.int(1, Math.ceil(replicas / 3)) : 0;
  const surge = r.chance(0.15) ? r.int(1, 2) : 0;
  return {
    spec: { [r.pick(['minAvailable', 'maxUnavailable'])]: amount },
    replicas,
    pods: { ready: replicas - others + surge, [state]: others || undefined },
  };
}
