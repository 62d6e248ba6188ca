const AMOUNTS = {
  cpu: ['50m', '100m', '250m', '500m', '1', '1500m', '2', '4'],
  memory: ['64Mi', '128Mi', '256Mi', '512Mi', '1Gi', '1536Mi', '2Gi', '4Gi'],
};
const QUOTAS = {
  pods: ['1', '2', '3'],
  cpu: ['1', '4'],
  memory: ['2Gi', '8Gi'],
  'requests.cpu': ['1', '2', '6'],
  'requests.memory': ['1Gi', '3Gi', '6Gi'],
  'limits.cpu': ['2', '4', '10'],
  'limits.memory': ['2Gi', '4Gi', '12Gi'],
};

/** Each of `fields` is set by its chance, and none is smaller than the one before it. */
function ascending(r, fields) {
  const result = {};
  for (const [resource, amounts] of Object.entries(AMOUNTS)) {
    let least = 0;
    for (const [field, [chance, low, high]] of Object.entries(fields)) {
      if (!r.chance(chance)) continue;
      least = Math.max(least, r.int(low, high));
      result[field] = { ...result[field], [resource]: amounts[least] };
    }
  }
  return result;
}

export default function generate(r) {
  const container = (name) => ({ name, resources: ascending(r, { requests: [0.7, 0, 4], limits: [0.5, 2, 6] }) });
  const init = { ...container('init'), restartPolicy: r.chance(0.4) ? 'Always' : undefined };
  const ofContainer = { min: [0.3, 0, 2], defaultRequest: [0.4, 1, 3], default: [0.5, 2, 5], max: [0.4, 4, 7] };
  const limits = [
    ...(r.chance(0.65) ? [{ type: 'Container', ...ascending(r, ofContainer) }] : []),
    ...(r.chance(0.25) ? [{ type: 'Pod', ...ascending(r, { min: [0.4, 0, 3], max: [0.5, 5, 7] }) }] : []),
  ];
  const hard = r.sample(Object.entries(QUOTAS), r.int(1, 3)).map(([key, amounts]) => [key, r.pick(amounts)]);
  return {
    replicas: 4,
    podSpec: {
      containers: ['web', 'proxy'].slice(0, r.pick([1, 1, 2])).map(container),
      initContainers: r.chance(0.3) ? [init] : undefined,
    },
    limits: limits.length > 0 ? limits : undefined,
    hard: limits.length === 0 || r.chance(0.5) ? Object.fromEntries(hard) : undefined,
  };
}
