import { expect, test } from 'vitest';
import { parseHpa } from './config';
import { createHpaMemory, rememberSync } from './memory';
import { metricTitle } from './metric-messages';
import { decideSync } from './sync';

// What the recorded suites leave out: evidence, and rules that no recording reaches.

const rules = {
  hpaTolerance: 0.1,
  hpaDownscaleWindowSeconds: 300,
  hpaCpuInitializationSeconds: 300,
  hpaInitialReadinessSeconds: 30,
};
const queue = (target, selector?) => ({ type: 'External', external: { metric: { name: 'queue', selector }, target } });
const perPod = queue({ type: 'AverageValue', averageValue: '1' });

/** Syncs every 15 s on a queue of these lengths, one message per pod, and returns the last sync. */
function syncThrough(spec, replicas: number, lengths: number[], scaledToZero = false) {
  const config = parseHpa({ maxReplicas: 100, metrics: [perPod], ...spec });
  const memory = { ...createHpaMemory(), scaledToZero };
  let sync;
  for (const [index, length] of lengths.entries()) {
    const read = () => ({ empty: false, pods: [], series: [length * 1000] });
    sync = decideSync(config, memory, { now: 15 * index, replicas, statusReplicas: replicas, read }, rules);
    rememberSync(memory, config, sync, rules);
    replicas = sync.desired;
  }
  return { sync, memory };
}

test.each([
  { name: 'the size that a new HPA found', spec: {}, lengths: [4], hold: { replicas: 10, time: 0, stable: 10 } },
  { name: 'the last of equal proposals', spec: {}, lengths: [10, 10, 10, 4], hold: { replicas: 10, time: 30 } },
  {
    name: 'the lowest proposal on the way up',
    spec: { behavior: { scaleUp: { stabilizationWindowSeconds: 60 } } },
    lengths: [10, 7, 20],
    hold: { replicas: 7, time: 15, windowSeconds: 60, stable: 10 },
  },
])('the count is held by $name', ({ spec, lengths, hold }) => {
  expect(syncThrough(spec, 10, lengths).sync).toMatchObject({ desired: 10, hold });
});

test('a rate limit names its policy and the count that it starts from', () => {
  const policy = { type: 'Pods', value: 3, periodSeconds: 60 };
  const { sync } = syncThrough({ behavior: { scaleUp: { policies: [policy] } } }, 10, [12, 50]);
  expect(sync.limit).toEqual({
    reason: 'ScaleUpLimit',
    replicas: 13,
    rate: { rule: 'policy', policy, periodStart: 10 },
  });
});

test('history stays as short as the window', () => {
  const lengths = Array.from({ length: 500 }, (_, index) => 20 + (index % 2) * 20);
  expect(syncThrough({}, 10, lengths).memory.recommendations.length).toBeLessThanOrEqual(21);
});

test('with a minimum of 0, a Value metric wakes it without any pod', () => {
  const spec = { minReplicas: 0, metrics: [queue({ type: 'Value', value: '10' })] };
  expect(syncThrough(spec, 0, [25], true).sync.desired).toBe(3);
});

test('utilization stays exact where thousandths of bytes pass 2^53', () => {
  const memory = {
    type: 'Resource',
    resource: { name: 'memory', target: { type: 'Utilization', averageUtilization: 50 } },
  };
  const spec = { containers: [{ name: 'app', resources: { requests: { memory: '100Gi' } } }] };
  const pods = [{ count: 2001, spec, phase: 'Running', value: 57 * 1_073_741_824_000 }];
  const observed = { now: 0, replicas: 2001, read: () => ({ empty: false, pods, series: [] }) };
  const sync = decideSync(parseHpa({ maxReplicas: 5000, metrics: [memory] }), createHpaMemory(), observed, rules);
  expect(sync.winner.value).toBe(57);
});

test('a selector is named as Go prints it, with sorted labels', () => {
  const selector = {
    matchLabels: { b: '2', a: '1' },
    matchExpressions: [{ key: 'c', operator: 'In', values: ['x', 'y'] }],
  };
  const [metric] = parseHpa({ maxReplicas: 1, metrics: [queue({ type: 'Value', value: '1' }, selector)] }).metrics;
  expect(metricTitle(metric)).toBe(
    'external metric queue(&LabelSelector{MatchLabels:map[string]string{a: 1,b: 2,},' +
      'MatchExpressions:[]LabelSelectorRequirement{LabelSelectorRequirement{Key:c,Operator:In,Values:[x y],},},})',
  );
});
