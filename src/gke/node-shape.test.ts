import { expect, test } from 'vitest';
import nodes from '../../fixtures/gke/nodes.json' with { type: 'json' };
import { MI } from '../kube/quantity';
import { podRequests } from '../kube/requests';
import { nodeShape, pricePerHour } from './node-shape';
import { kubeDnsReplicas, perNodeSystemPods } from './system-pods';

const shapeOf = (machineType, config = {}, capReservations = false) =>
  nodeShape({ name: 'p', machineType, ...config }, 'us-central1-b', { maxPodsPerNode: 110, capReservations });

test.each(nodes.observed)('$machine reserves what a real node does', (real) => {
  const { capacity, allocatable } = shapeOf(real.machine);
  expect(allocatable.cpuMilli).toBe(real.allocatableMilliCpu);
  expect((capacity.memoryBytes - allocatable.memoryBytes) / 1024).toBe(real.capacityKi - real.allocatableKi);
  const toleranceMiB = real.gkeVersion?.startsWith('1.16') ? 74 : 16;
  expect(Math.abs(capacity.memoryBytes / 1024 - real.capacityKi)).toBeLessThan(toleranceMiB * 1024);
});

test('every machine has the allocatable derived from GKE’s source, before and from 1.37', () => {
  const computed = nodes.derived.map(({ name }) => ({
    name,
    capacityKi: shapeOf(name).capacity.memoryBytes / 1024,
    allocatableMilliCpu: shapeOf(name).allocatable.cpuMilli,
    allocatableKi: shapeOf(name).allocatable.memoryBytes / 1024,
    allocatableKiFrom137: shapeOf(name, {}, true).allocatable.memoryBytes / 1024,
  }));
  expect(computed).toEqual(nodes.derived);
});

test('an attached GPU adds its price, label and taint', () => {
  const shape = shapeOf('n1-standard-1', { gpu: { type: 'nvidia-tesla-t4', count: 2 } });
  expect(
    pricePerHour({ name: '', machineType: 'n1-standard-1', gpu: { type: 'nvidia-tesla-t4', count: 2 } }),
  ).toBeCloseTo(0.0475 + 0.7, 4);
  expect(shape.labels['cloud.google.com/gke-accelerator']).toBe('nvidia-tesla-t4');
  expect(shape.taints).toEqual([{ key: 'nvidia.com/gpu', value: 'present', effect: 'NoSchedule' }]);
});

test.each([
  ['2020', 203, 250],
  ['2022', 218, 320],
  ['2024', 239, 439],
])('the per-node pods of %s request %im and %iMi', (set, cpuMilli, memoryMiB) => {
  const requests = perNodeSystemPods(set).map(({ spec }) => podRequests(spec.template.spec));
  expect(requests.reduce((sum, pod) => sum + pod.cpuMilli, 0)).toBe(cpuMilli);
  expect(Math.round(requests.reduce((sum, pod) => sum + pod.memoryBytes, 0) / MI)).toBe(memoryMiB);
});

test.each([
  [1, 4, 1],
  [2, 8, 2],
  [33, 66, 3],
  [8, 1024, 4],
])('%i nodes with %i cores run %i kube-dns pods', (nodeCount, cores, replicas) => {
  expect(kubeDnsReplicas(nodeCount, cores)).toBe(replicas);
});
