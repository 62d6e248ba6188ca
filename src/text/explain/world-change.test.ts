import { expect, test } from 'vitest';
import { english } from '../catalog';
import { formatCpu, formatMemory } from '../format';
import { describeChange } from './world-change';

const containers = [{ name: 'app', resources: { requests: { cpu: '1', memory: null } } }];
const metrics = [
  { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 70 } } },
  { type: 'Pods', pods: { metric: { name: 'rps' }, target: { type: 'AverageValue', averageValue: '50' } } },
];
const triggers = [{ type: 'kafka', metadata: { lagThreshold: '20' } }];

test.each([
  [
    { patch: { kind: 'Deployment', name: 'web', patch: { spec: { template: { spec: { containers } } } } } },
    'Change Deployment web: CPU request 1 and memory request removed.',
  ],
  [
    { pool: { name: 'main', autoscaling: { maxNodes: 9 }, spot: true, labels: { name: 'a' } } },
    'Set up pool main: max nodes 9, Spot on and labels name a.',
  ],
  [
    { patch: { kind: 'HorizontalPodAutoscaler', name: 'web', patch: { spec: { metrics } } } },
    'Change HPA web: CPU target 70% and rps target 50.',
  ],
  [
    { patch: { kind: 'ScaledObject', name: 'web', patch: { spec: { triggers } } } },
    'Change ScaledObject web: kafka target 20.',
  ],
  [{ cluster: { autoProvisioning: false } }, 'Change the cluster: auto-provisioning off.'],
])('%j is described in the words of the forms', (change, sentence) => {
  expect(describeChange(change, english)).toBe(sentence);
});

test('an amount names its resource once, and never rounds to nothing', () => {
  expect(english.world.pod.atLimit(formatCpu(12_000), '500m')).toBe('It needs 12 CPU, but its limit is 500m.');
  expect(formatMemory(512)).toBe('512 B');
});
