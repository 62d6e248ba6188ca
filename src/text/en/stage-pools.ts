import { formatNumber } from '../format';
import { counted } from './common';

export const pools = {
  label: 'Node pools by zone',
  none: 'Pods need nodes to run on. Add a node pool, or turn on auto-provisioning.',
  resources: { cpuMilli: 'CPU', memoryBytes: 'memory' },
  seconds: (seconds: number): string => `${seconds} s`,
  zone: {
    name: (ending: string): string => `Zone ${ending}`,
    label: (zone: string): string => `Zone ${zone}`,
    lost: 'Lost',
    disks: (count: number): string => counted(count, 'disk'),
    diskHelp: (zone: string): string => `A pod with this disk can run only in ${zone}.`,
    nodes: (count: number): string => counted(count, 'node'),
    inStatus: (count: number, status: string): string => `${formatNumber(count)} ${status}`,
  },
  pool: {
    label: (name: string): string => `Node pool ${name}`,
    spot: 'Spot',
    spotHelp: 'Cheaper, but can be taken back',
    gpus: (count: number, type: string): string => `${count} × ${type}`,
    gpusHelp: 'GPUs per node',
    taintHelp: (taint: string): string => `Taint ${taint}`,
    pinHelp: (app: string): string => `${app} has an affinity to this pool`,
    showsMemory: 'memory',
    showsMemoryHelp: 'These bars show memory, which is scarcer here than CPU',
    creating: (countdown: string): string => `NAP is creating this pool · ${countdown} left`,
    empty: 'No nodes',
    others: (count: number): string => `Pools not drawn: ${formatNumber(count)}. Select one to see it here.`,
    canvas: (name: string): string => `Nodes of ${name}. Arrow keys select one.`,
  },
  node: {
    short: (number: string): string => `node ${number}`,
    label: (name: string, status: string): string => `Node ${name}, ${status}`,
    statuses: {
      booting: 'booting',
      failed: 'failed to start',
      ready: 'ready',
      unneeded: 'unneeded',
      draining: 'draining',
      reclaimed: 'reclaimed',
      upgrading: 'upgrading',
      cordoned: 'cordoned',
      notReady: 'not ready',
    },
    readyIn: (countdown: string): string => `ready in ${countdown}`,
    waitsFor: (countdown: string): string => `waits up to ${countdown}`,
    goesIn: (countdown: string): string => `goes in ${countdown}`,
    load: (resource: string, requested: string, used: string): string =>
      `${resource}: ${requested} requested, ${used} used`,
    pods: (pods: number): string => counted(pods, 'pod'),
    system: 'The system’s pods',
    allowed: 'the selected pods may run here',
    barred: 'the selected pods may not run here',
  },
  pod: {
    label: (name: string, status: string): string => `Pod ${name}, ${status}`,
    statuses: {
      ready: 'ready',
      starting: 'starting',
      pending: 'pending',
      crashing: 'crashing',
      terminating: 'terminating',
      lost: 'unreachable',
    },
    load: (resource: string, used: string, requested: string): string =>
      `${resource}: uses ${used}, requests ${requested}`,
    restarts: (restarts: number): string => counted(restarts, 'restart'),
  },
  pending: {
    title: 'Pending',
    none: 'No pod is waiting for a node',
    label: (pods: number): string => counted(pods, 'pending pod'),
    /** These follow the number of pods. */
    pods: (pods: number): string => (pods === 1 ? 'pod' : 'pods'),
    fitNowhere: (pods: number): string => (pods === 1 ? 'pod fits on no node' : 'pods fit on no node'),
    awaitNodes: (pods: number, nodes: number): string =>
      `${pods === 1 ? 'pod waits' : 'pods wait'} for ${counted(nodes, 'node')}`,
    more: (count: number): string => `+${formatNumber(count)}`,
  },
  layers: {
    label: 'What the bars show',
    scarcer: 'CPU, or memory where that is scarcer',
    cpuMilli: 'CPU',
    memoryBytes: 'Memory',
  },
  legend: {
    bars: (resource: string): string => `A pod. Width is ${resource} requested, fill is ${resource} used.`,
    mixedBars: 'A pod. Width is its request, fill is its use.',
    tiles: 'A node, filled by what each app requests.',
    cells: 'A node. Darker is more requested, fill is use.',
  },
};
