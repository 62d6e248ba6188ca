import { expect, test } from 'vitest';
import { runScan } from '../../../../src/engine/ca/loop';
import { createMemory } from '../../../../src/engine/ca/memory';
import { StandInCluster } from './cluster';
import { StandInHost } from './host';

// Rules of the loop that no recorded case reaches, tested in the same environment as the recorded cases.

const machine = { cpu: '4', memory: '16Gi', pods: '110' };
const gpuMachine = { ...machine, 'nvidia.com/gpu': '1' };
const group = (template) => ({ name: 'a', minSize: 0, maxSize: 9, targetSize: 1, template });
const plain = group({ labels: {}, capacity: machine, allocatable: machine });
const withGpu = group({
  labels: { 'cloud.google.com/gke-accelerator': 't4' },
  capacity: gpuMachine,
  allocatable: gpuMachine,
});
const full = { name: 'a0', nodeGroup: 'a', pods: { web: 1 } };
const delay = (value) => ({ annotations: { 'cluster-autoscaler.kubernetes.io/pod-scale-up-delay': value } });

test.each([
  { name: 'a pod that waits on its nominated node needs no new one', pending: { nominatedNodeName: 'a0' }, added: 0 },
  { name: 'a pod whose nominated node is gone does', pending: { nominatedNodeName: 'a9' }, added: 1 },
  { name: 'an annotation raises the delay', web: delay('1m'), added: 0 },
  { name: 'the pod counts once it is older than that', web: delay('59s'), added: 1 },
  {
    name: 'an annotation cannot lower the delay',
    web: delay('1s'),
    flags: { 'new-pod-scale-up-delay': '2m' },
    added: 0,
  },
  { name: 'a young node that is not ready counts as upcoming', node: { ready: false, ageSeconds: 899 }, added: 0 },
  {
    name: 'so does a young GPU node that offers no GPU yet',
    nodeGroup: withGpu,
    node: { ageSeconds: 120, allocatable: { 'nvidia.com/gpu': '0' } },
    added: 0,
  },
  { name: 'a DaemonSet pod gets no node', web: { kind: 'DaemonSet' }, node: { ageSeconds: 1 }, added: 0 },
])('$name', ({ nodeGroup = plain, node, web, pending, flags, added }) => {
  const cluster = new StandInCluster({
    flags,
    nodeGroups: [nodeGroup],
    workloads: [{ name: 'web', requests: { cpu: '3' }, ...web }],
    nodes: [{ ...full, ...node }],
    pending: [{ workload: 'web', count: 1, ...pending }],
  });
  runScan(new StandInHost(cluster), createMemory());
  expect(cluster.unregistered).toHaveLength(added);
});
