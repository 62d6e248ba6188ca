import type { Machine } from '../../gke/machines';
import { formatNumber } from '../format';
import { knob } from '../knob';
import { cluster } from './controls-settings';

const pool = {
  kind: 'node pool',
  help: 'A group of identical machines.',
  machine: ({ name, vcpu, memoryGiB, gpu }: Machine, price: number): string =>
    `${name} · ${vcpu} vCPU · ${formatNumber(memoryGiB)} GiB${gpu ? ` · ${gpu.count} × ${gpu.type}` : ''} · $${price.toFixed(3)}/h`,
  gpuType: knob('GPU', 'Its nodes are tainted for pods that ask for one.'),
  gpuCount: knob('GPUs per node', 'Billed on top of the machine.', 'count'),
  spot: knob('Spot', 'Much cheaper, but can be taken back at short notice.'),
  zones: knob('Zones', 'With commas.'),
  nodes: knob('Nodes', 'How many it starts with.', 'per zone'),
  resize: knob('Resize to', 'Adds or removes nodes now.', 'nodes per zone'),
  unchanged: 'as it is',
  byZone: knob('A different size in each zone'),
  nodesByZone: knob('Nodes by zone', 'Each zone, and its number of nodes.'),
  autoscaling: knob('Autoscaling', 'The cluster autoscaler adds nodes for Pending pods and removes idle ones.'),
  minNodes: knob('Min nodes', 'It removes none below this.', 'per zone'),
  maxNodes: knob('Max nodes', 'It adds none above this.', 'per zone'),
  totalLimits: knob('Limits for all zones together', 'One zone may then hold any share of the nodes.'),
  totalMinNodes: knob('Min nodes', 'It removes none below this.', 'in total'),
  totalMaxNodes: knob('Max nodes', 'It adds none above this.', 'in total'),
  locationPolicy: knob('Location policy', 'BALANCED evens out the zones. ANY adds nodes wherever there is stock.'),
  preemptible: knob('Preemptible', 'The older kind of Spot machine. Its nodes have other labels.'),
  diskSize: knob('Boot disk', 'Of 100 GB, pods can request about 44Gi.', 'GB'),
  localSsds: knob('Local SSDs', 'They hold ephemeral storage instead.', 'count'),
  maxPodsPerNode: knob('Pods per node', 'Left empty, the cluster’s limit applies.', 'count'),
  advanced: 'Taints, labels and priority',
  taints: knob('Taints', 'They keep away pods that do not tolerate them.'),
  labels: knob('Labels', 'Pods can ask for these.'),
  priority: knob('Priority', 'Higher wins under the priority expander.'),
};

const start = {
  title: 'How the run starts',
  help: 'These hold from 0:00, so the run begins again. You can undo it.',
  submit: 'Apply and restart',
  systemPods: knob('System pods', 'GKE’s own pods take room on the nodes.'),
  systemPodChoices: { all: 'All', perNode: 'Only those on every node', none: 'None' },
  history: knob('History', 'What the VPA has seen, such as 8d.', 'time'),
  duration: knob('Duration', 'The timeline’s first length.', 'time'),
  startTime: knob('Date and time at 0:00', 'Cron schedules and daily loads follow this clock.'),
  seed: knob('Seed', 'Picks the noise and tie-breaks.'),
  fromHere: knob(
    'Start from this set-up',
    'The present workloads, autoscalers and pools are there at 0:00, warm and Ready, in place of the actions so far.',
  ),
};

const faults = {
  inject: 'Inject',
  kinds: {
    loseZone: { label: 'Lose a zone', help: 'Every node in it stops answering.' },
    stockout: { label: 'Stockout', help: 'Compute Engine has no machines left, so new nodes fail.' },
    metricsOutage: { label: 'Metrics outage', help: 'The autoscalers get no readings.' },
    stallVpa: { label: 'Stall the VPA', help: 'It recommends nothing until the control plane restarts.' },
  },
  zone: knob('Zone', 'Where it strikes.'),
  pool: knob('Pool', 'Whose machines run out.'),
  all: 'all',
  duration: knob('Lasts for', 'Such as 10m. Empty means until you end it.', 'time'),
};

export const clusterControls = { pool, cluster, start, faults };
