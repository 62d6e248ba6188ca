import { range } from '../lib/util.mjs';

const target = (type, amount) => ({
  type,
  [{ Utilization: 'averageUtilization', AverageValue: 'averageValue', Value: 'value' }[type]]: amount,
});
export const metric = {
  resource: (name, type, amount) => ({ type: 'Resource', resource: { name, target: target(type, amount) } }),
  container: (container, name, type, amount) => ({
    type: 'ContainerResource',
    containerResource: { name, container, target: target(type, amount) },
  }),
  pods: (name, amount) => ({ type: 'Pods', pods: { metric: { name }, target: target('AverageValue', amount) } }),
  object: (name, type, amount) => ({
    type: 'Object',
    object: {
      describedObject: { apiVersion: 'v1', kind: 'Service', name: 'web' },
      metric: { name },
      target: target(type, amount),
    },
  }),
  external: (name, type, amount, selector) => ({
    type: 'External',
    external: { metric: { name, selector }, target: target(type, amount) },
  }),
};

// Departures from a pod that has been running and ready for an hour. `silent` pods report no metrics.
const STATES = [
  { phase: 'Pending', startTime: null, ready: null, silent: true },
  { phase: 'Pending', startTime: -20, ready: 'False', lastTransitionTime: -20 },
  { silent: true },
  { silent: true },
  { startTime: -25, ready: 'False', lastTransitionTime: -25, silent: true },
  { startTime: -60, ready: 'False', lastTransitionTime: -60 },
  { startTime: -60, lastTransitionTime: -20 },
  { startTime: -150, lastTransitionTime: -120 },
  { ready: 'False', lastTransitionTime: -3595 },
  { ready: 'False', lastTransitionTime: -100 },
  { ready: 'Unknown', lastTransitionTime: -50 },
  { deleting: true },
  { phase: 'Failed', ready: 'False', lastTransitionTime: -200 },
];

export default function generate(r) {
  const kinds = r
    .sample(
      [
        'cpu',
        'cpu',
        'cpu',
        'cpu',
        'cpuAverage',
        'memory',
        'memoryAverage',
        'container',
        'container',
        'pods',
        'pods',
        'object',
        'objectAverage',
        'external',
        'externalAverage',
      ],
      r.pick([1, 1, 1, 1, 2, 2, 3]),
    )
    .filter((kind, i, all) => all.indexOf(kind) === i);
  const useDefault = kinds.join() === 'cpu' && r.chance(0.15);
  const level = () =>
    r.pick([r.real(0.1, 0.85), r.real(0.1, 0.85), r.real(0.85, 1.2), r.real(1.1, 2), r.real(1.1, 2), r.real(2, 4)]);
  const replicas = r.pick([1, 2, 3, 3, 4, 4, 5, 6, 7, 8, 10, 13]);
  const statusReplicas = r.chance(0.15) ? Math.max(1, replicas + r.pick([-2, -1, 1, 2, 3])) : replicas;

  const layout = kinds.some((kind) => /^(cpu|memory|container)/.test(kind))
    ? r.pick([['app'], ['app'], ['app'], ['app', 'proxy'], ['app', 'sidecar'], ['app', 'setup']])
    : [];
  const containerResource = r.pick(['cpu', 'cpu', 'memory']);
  const resources = ['cpu', 'memory'].filter((name) =>
    kinds.some((kind) => kind.startsWith(name) || (kind === 'container' && containerResource === name)),
  );
  const requests = Object.fromEntries(
    layout.map((name) => [
      name,
      name === 'app'
        ? { cpu: r.pick([100, 150, 250, 333, 500, 1000, 2000]), memory: r.pick([128, 200, 512, 1024]) }
        : { cpu: r.pick([10, 50, 100, 200]), memory: r.pick([32, 64, 100]) },
    ]),
  );
  const withoutRequests = layout.length > 1 && r.chance(0.12) ? layout[1] : undefined;
  const perResource = (value) => Object.fromEntries(resources.map((name) => [name, value(name)]));
  const quantity = (name, amount) => `${Math.max(1, Math.round(amount))}${name === 'cpu' ? 'm' : 'Mi'}`;
  const container = (name) => ({
    name,
    restartPolicy: name === 'sidecar' ? 'Always' : undefined,
    resources:
      name === withoutRequests
        ? undefined
        : { requests: perResource((resource) => quantity(resource, requests[name][resource])) },
  });
  const [init, main] = [true, false].map((isInit) =>
    layout.filter((name) => ['sidecar', 'setup'].includes(name) === isInit).map(container),
  );
  const podSpec = {
    containers: main.length ? main : [{ name: 'app' }],
    initContainers: init.length ? init : undefined,
  };
  const running = layout.filter((name) => name !== 'setup');

  const percent = useDefault ? 80 : r.pick([30, 40, 50, 60, 65, 70, 75, 80, 90, 120]);
  const rate = r.pick([1, 5, 10, 25, 100]);
  const [object, external] = [{}, {}];
  const milli = (amount) => `${Math.round(amount * 1000)}m`;
  const average = (name, containers) =>
    quantity(name, (containers.reduce((sum, c) => sum + requests[c][name], 0) * percent) / 100);
  const series = (total) => r.pick([[1], [1], [0.5, 0.3, 0.2]]).map((share) => milli(total * share));
  const metrics = kinds.map((kind) => {
    const total = rate * level() * (kind.endsWith('Average') ? replicas : 1);
    const type = kind.endsWith('Average') ? 'AverageValue' : 'Value';
    if (kind === 'cpu' || kind === 'memory') return metric.resource(kind, 'Utilization', percent);
    if (kind === 'cpuAverage' || kind === 'memoryAverage')
      return metric.resource(kind.slice(0, -7), type, average(kind.slice(0, -7), running));
    if (kind === 'pods') return metric.pods('rps', `${rate}`);
    if (kind === 'container') {
      const name = r.pick(running);
      return r.chance(0.7)
        ? metric.container(name, containerResource, 'Utilization', percent)
        : metric.container(name, containerResource, 'AverageValue', average(containerResource, [name]));
    }
    const name = { object: 'latency', objectAverage: 'hits', external: 'lag', externalAverage: 'queue' }[kind];
    if (kind.startsWith('object')) return ((object[name] = milli(total)), metric.object(name, type, `${rate}`));
    return (
      (external[name] = series(total)),
      metric.external(name, type, `${rate}`, r.chance(0.15) ? { matchLabels: { topic: 'orders' } } : undefined)
    );
  });

  const levels = { cpu: level(), memory: level(), rps: level() };
  const sample = (name, amount) =>
    name === 'memory'
      ? `${Math.round(amount * 1024)}Ki`
      : r.chance(0.3)
        ? `${Math.round(amount * 1e6)}n`
        : quantity(name, amount);
  const group = (count, { silent, ...state }, spread) => ({
    count: count > 1 ? count : undefined,
    ...state,
    usage:
      silent || !layout.length
        ? undefined
        : Object.fromEntries(
            running.map((name) => [
              name,
              perResource((resource) =>
                sample(
                  resource,
                  (requests[name][resource] * percent * levels[resource] * r.real(1 - spread, 1 + spread)) / 100,
                ),
              ),
            ]),
          ),
    custom:
      silent || !kinds.includes('pods')
        ? undefined
        : { rps: milli(rate * levels.rps * r.real(1 - spread, 1 + spread)) },
  });
  const pods = [];
  let left = statusReplicas;
  for (const state of r.sample(STATES, r.pick([0, 1, 1, 1, 2, 2]))) {
    const counted = !state.deleting && state.phase !== 'Failed';
    const count = Math.min(r.int(1, Math.ceil(statusReplicas / 2)), counted ? left - 1 : 2);
    if (count > 0) pods.push(group(count, state, 0.8));
    if (counted) left -= count;
  }
  const split = r.int(0, left - 1);
  pods.unshift(...[split, left - split].filter(Boolean).map((count) => group(count, {}, 0.15)));

  const sources = [
    ...(layout.length ? ['resource'] : []),
    ...(kinds.includes('pods') ? ['rps'] : []),
    ...Object.keys(object),
    ...Object.keys(external),
  ];
  const policy = () =>
    r.chance(0.5)
      ? { type: 'Pods', value: r.int(1, 5), periodSeconds: 60 }
      : { type: 'Percent', value: r.pick([10, 25, 50, 100]), periodSeconds: 60 };
  const rules = () => ({
    stabilizationWindowSeconds: r.pick([0, 0, 0, 0, 0, 60]),
    selectPolicy: r.pick([undefined, 'Max', 'Min']),
    policies: range(r.int(1, 2)).map(policy),
  });
  return {
    downscaleStabilization: r.chance(0.2) ? 300 : 0,
    spec: {
      minReplicas: r.chance(0.2) ? r.int(1, replicas) : 1,
      maxReplicas: r.chance(0.2) ? replicas + r.int(0, 4) : 50,
      metrics: useDefault ? undefined : metrics,
      behavior: r.chance(0.3)
        ? r.pick([{}, { scaleDown: { stabilizationWindowSeconds: 0 } }, { scaleUp: rules(), scaleDown: rules() }])
        : undefined,
    },
    scale: { spec: { replicas }, status: { replicas: statusReplicas } },
    podSpec,
    pods,
    object: Object.keys(object).length ? object : undefined,
    external: Object.keys(external).length ? external : undefined,
    unavailable: r.chance(sources.length > 1 ? 0.25 : 0.02) ? [r.pick(sources)] : undefined,
  };
}
