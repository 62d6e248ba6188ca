import { expect, test } from 'vitest';
import { english } from '../catalog';
import { formatCpu, formatMemory } from '../format';
import { describeChange } from './world-change';

const containers = [{ name: 'app', resources: { requests: { cpu: '1', memory: null } } }];

test.each([
  [
    { patch: { kind: 'Deployment', name: 'web', patch: { spec: { template: { spec: { containers } } } } } },
    'Change Deployment web: CPU request 1 and memory request removed.',
  ],
  [
    { pool: { name: 'main', autoscaling: { maxNodes: 9 }, spot: true, labels: { name: 'a' } } },
    'Set up pool main: max nodes 9, Spot on and labels name a.',
  ],
  [{ cluster: { autoProvisioning: false } }, 'Change the cluster: auto-provisioning off.'],
])('%j is described in the words of the forms', (change, sentence) => {
  expect(describeChange(change, english)).toBe(sentence);
});

test('an amount names its resource once, and never rounds to nothing', () => {
  expect(english.world.pod.atLimit(formatCpu(12_000), '500m')).toBe('It needs 12 CPU, but its limit is 500m.');
  expect(formatMemory(512)).toBe('512 B');
});
