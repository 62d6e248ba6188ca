import { range } from '../lib/util.mjs';

export const SYNCS = 33;

/**
 * `demand` gives, per sync, the load in units of one pod at its target (null: the metrics API is down).
 * `kind` is cpu, pods, external or externalValue.
 */
export function trace({ kind = 'external', min = 1, max = 60, start, demand, behavior, startup, setReplicas }) {
  const [unit, metric] = {
    cpu: [
      300,
      { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 60 } } },
    ],
    pods: [
      20_000,
      { type: 'Pods', pods: { metric: { name: 'rps' }, target: { type: 'AverageValue', averageValue: '20' } } },
    ],
    external: [
      10_000,
      {
        type: 'External',
        external: { metric: { name: 'queue' }, target: { type: 'AverageValue', averageValue: '10' } },
      },
    ],
    externalValue: [
      20_000,
      { type: 'External', external: { metric: { name: 'queue' }, target: { type: 'Value', value: '100' } } },
    ],
  }[kind];
  return {
    spec: { minReplicas: min, maxReplicas: max, metrics: [metric], behavior },
    podSpec: { containers: [{ name: 'app', resources: { requests: { cpu: '500m' } } }] },
    script: {
      initialReplicas: start,
      startup,
      setReplicas,
      startingUsage: startup?.includes('unready') ? (kind === 'cpu' ? '900m' : '0') : undefined,
      load: demand.map((d) => (d === null ? null : Math.round(d * unit))),
    },
  };
}

function shape(r, name, low, high) {
  const [a, b, half] = [r.int(1, 4), r.int(6, 10), r.int(1, 4)];
  let level = (low + high) / 2;
  return range(SYNCS).map(
    {
      step: (i) => (i >= a && i < b ? high : low),
      fall: (i) => (i < a ? high : i < b ? (low + high) / 2 : low),
      ramp: (i) => low + (high - low) * Math.max(0, i < b ? i / b : 1 - (i - b) / 10),
      spike: (i) => (i === a || i === 27 + half ? high : low),
      flap: (i) => (Math.floor(i / half) % 2 ? high * r.real(0.6, 1) : low),
      walk: () => (level = Math.min(high, Math.max(low, level * r.real(0.6, 1.5)))),
    }[name],
  );
}

// Spans here are at least 5 s away from any multiple of the sync period.
function rules(r, up) {
  const policy = (type) => ({
    type,
    value: type === 'Pods' ? r.int(1, 6) : r.pick(up ? [10, 25, 50, 100, 200] : [10, 20, 30, 50, 100]),
    periodSeconds: r.pick([10, 20, 40, 50, 70, 100, 130]),
  });
  return {
    stabilizationWindowSeconds: r.chance(0.9)
      ? r.pick(up ? [0, 0, 0, 20, 40, 70] : [0, 0, 20, 50, 70, 130, 200])
      : undefined,
    selectPolicy: r.pick([undefined, undefined, 'Max', 'Max', 'Min', 'Min', 'Min', up ? 'Max' : 'Disabled']),
    policies: r.chance(0.9)
      ? r
          .pick([['Pods'], ['Percent'], ['Pods', 'Percent'], ['Pods', 'Percent'], ['Percent', 'Pods', 'Pods']])
          .map(policy)
      : undefined,
  };
}

export default function generate(r) {
  const kind = r.pick(['cpu', 'cpu', 'pods', 'external', 'external', 'external']);
  const name = r.pick(['step', 'fall', 'ramp', 'spike', 'flap', 'flap', 'walk', 'walk']);
  const [low, high] = [r.real(0.5, 4), kind === 'external' ? r.real(15, 90) : r.real(10, 22)];
  const demand = shape(r, name, low, high);
  if (r.chance(0.15)) demand.fill(null, r.int(8, 11), r.int(12, 15));
  const style = r.pick(['none', 'none', 'up', 'down', 'both', 'both', 'both', 'both', 'both', 'both']);
  const behavior =
    style === 'none'
      ? undefined
      : {
          scaleUp: style === 'down' ? undefined : rules(r, true),
          scaleDown: style === 'up' ? undefined : rules(r, false),
        };
  const [min, max] = [r.int(1, 3), Math.ceil(high * r.real(0.8, 1.4))];
  const startup =
    kind === 'external'
      ? undefined
      : r.pick([
          undefined,
          ['pending'],
          ['pending', 'unready'],
          ['unready', 'noMetrics'],
          ['pending', 'pending', 'unready', 'noMetrics'],
        ]);
  return {
    shape: name,
    ...trace({ kind, min, max, start: Math.min(max, Math.max(min, Math.ceil(demand[0]))), demand, behavior, startup }),
  };
}
