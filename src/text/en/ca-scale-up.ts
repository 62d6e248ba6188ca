import type { Expander } from '../../gke/parameters/node-autoscalers';
import { grouped } from '../format';
import { counted, listed, span } from './common';

const podsOf = (pods: number, app: string): string => `${counted(pods, 'pod')} of ${app}`;
const stay = (pods: number, app: string): string => `${podsOf(pods, app)} ${pods === 1 ? 'stays' : 'stay'} Pending`;

const expanders: Record<Expander, string> = {
  'gke-price':
    'The lowest score wins: the price of the nodes and their disks for the room that pods can use, how well their size suits the cluster, and a penalty for a new pool.',
  price:
    'The lowest score wins: the nodes’ price for the pods helped, how well their size suits the cluster, and double for a new pool.',
  'least-waste': 'The option that leaves the smallest share of CPU and memory unused wins.',
  'most-pods': 'The option that helps the most pods wins.',
  'least-nodes': 'The option with the fewest nodes wins.',
  priority: 'The pool with the highest priority wins.',
  random: 'The pool is chosen at random.',
};

export const scaleUp = {
  title: (pool: string, nodes: number): string => `${pool}: +${counted(nodes, 'node')}`,
  newPoolTitle: (machineType: string, nodes: number): string => grouped`New pool: ${nodes} × ${machineType}`,
  podsOf,
  otherApps: (pods: number): string => counted(pods, 'other pod'),
  sentence: (pool: string, nodes: number, pods: string[]): string =>
    `Adding ${counted(nodes, 'node')} to ${pool}, because there is no room for ${listed(pods)}.`,
  newPoolSentence: (pool: string, nodes: number, machineType: string, pods: string[]): string =>
    `Creating pool ${pool} with ${counted(nodes, `${machineType} node`)}, as the best home for ${listed(pods)}.`,
  packed: (nodes: number, machineType: string): string =>
    `By their requests, the pods fill ${counted(nodes, `new ${machineType} node`)}.`,
  zone: (zone: string, from: number, to: number): string =>
    grouped`${zone} goes from ${from} to ${counted(to, 'node')}.`,
  cut: (name: string, used: string, limit: string, nodes: number): string =>
    grouped`The cluster’s ${name} limit allows only ${nodes}: ${used} of ${limit} exist already.`,
  reachedMax: (max: number): string => grouped`That brings the pool to its maximum of ${max}.`,
  placeholder: (app: string, priority: number, cutoff: number): string =>
    `${app} has priority ${priority}, which is not below ${cutoff}, so its pods get nodes like any others, and those cost money.`,
  expanders,
  onlyOption: 'No other pool could take these pods.',
  moreOptions: (shown: number, all: number): string => `The table shows ${shown} of ${all} options.`,
  formula: (money: string, fit: string, newPool: string, score: string, cores: number): string =>
    `score = price ${money} × size ${fit} (${cores} vCPU preferred) × new pool ${newPool} = ${score}`,
  columns: { pool: 'Pool', nodes: 'Nodes', pods: 'Pods', score: 'Score' },
  candidate: (machineType: string, spot: boolean): string => `new: ${machineType}${spot ? ' Spot' : ''}`,
  inZones: (pool: string, zones: string[]): string => `${pool} (${zones.join(', ')})`,
  separated: (labels: string[], taints: string[]): string =>
    `The pool gets the label ${listed(labels)} and the taint ${listed(taints)}, as the pods both ask for the label and tolerate the taint.`,
  plain:
    'The pool gets no custom label or taint: that takes pods that both ask for a label and tolerate the matching taint.',
  spot: 'Its machines are Spot, and tainted so that only pods that tolerate Spot use them.',
  gpus: (count: number, type: string): string => grouped`Each node gets ${count} × ${type}.`,
  poolExists: 'The pool has to be created first.',
  booting: (nodes: number): string => `The pods wait while the ${nodes === 1 ? 'node boots' : 'nodes boot'}.`,
};

export const noScaleUp = {
  title: (app: string): string => `${app}: no node is added`,
  sentence: (pods: number, app: string, reason: string): string => `${stay(pods, app)} and no node is added. ${reason}`,
  noPools: 'The cluster has no pool.',
  pool: (pool: string, reason: string): string => `Pool ${pool}: ${reason}.`,
  poolInZones: (pool: string, zones: string[]): string => `${pool} in ${listed(zones)}`,
  fixed: 'it has a fixed size, with autoscaling off',
  unhealthy: 'too many of its nodes are not Ready',
  backoff: {
    stockout: 'it is left alone for now, since the cloud had no machines for it',
    quota: 'it is left alone for now, since the project had no quota for it',
    refused: 'it is left alone for now, since its last new nodes could not be created',
    timeout: 'it is left alone for now, since its last new nodes never arrived',
  },
  zoneLost: (zones: string[]): string => `${listed(zones)} ${zones.length > 1 ? 'are' : 'is'} down`,
  outOfStock: (reason: string): string => `${reason}, and the cloud has no machines for it`,
  maxSize: (max: number): string => `it is at its maximum of ${counted(max, 'node')}`,
  misfit: (reason: string): string => `a new node would not help: ${reason}`,
  copiedFrom: (node: string): string => ` A new node is taken to be like ${node}.`,
  belowMax: (pool: string, nodes: number, max: number): string =>
    grouped`Pool ${pool} itself could grow: it has ${nodes} of at most ${max} nodes.`,
  napOff: 'Auto-provisioning is off, so no new pool is created.',
  raiseMax: (pool: string, max: number): string => grouped`Raise the maximum of ${pool} to ${max}.`,
  tolerate: (app: string, taint: string): string => `Give ${app} a toleration for ${taint}.`,
  turnOnNap: 'Turn on auto-provisioning, which can create a pool with larger machines.',
  addGpuPool: (machineType: string): string => `Add a pool with GPUs, of ${machineType} machines`,
  smallerRequests: (app: string): string => `Lower the requests of ${app}, or add a pool with larger machines.`,
};

export const waiting = {
  comingTitle: (nodes: number): string => `Waiting for ${counted(nodes, 'node')}`,
  nodesComing: (nodes: number, pool: string, at: string): string =>
    `This pod is waiting for ${counted(nodes, 'new node')} in ${pool}, ready at ${at}.`,
  boot: 'A new machine has to boot and join the cluster.',
  title: 'No node is added yet',
  nodeStarting: (node: string, until: string): string =>
    `No node is added for this pod, because ${node} is young and the autoscaler takes it to be still starting until ${until}.`,
  fitsNode: (node: string): string =>
    `No node is added for this pod, because the autoscaler found room for it on ${node}.`,
  maxNodesTotal: (app: string, limit: number): string =>
    `No node is added for ${app}: the cluster may have at most ${counted(limit, 'node')}.`,
  gathering: (until: string): string =>
    `The Pending pods are very new, so the autoscaler waits until ${until} in case more follow.`,
  tooYoung: (until: string): string => `This pod is too new to cause a scale-up before ${until}.`,
  nextScan: (until: string): string => `The cluster autoscaler will look at this pod in its next scan, at ${until}.`,
  countdown: 'The autoscaler waits.',
};

export const expendable = {
  title: (app: string): string => `${app}: ignored by the autoscaler`,
  sentence: (app: string, priority: number, cutoff: number): string =>
    `The cluster autoscaler ignores ${app}, because its priority of ${priority} is below ${cutoff}.`,
  effect: 'Such pods cause no scale-up and prevent no scale-down.',
  pending: (pods: number, app: string): string => `${stay(pods, app)} until room appears for some other reason.`,
  placeholder: (cutoff: number): string =>
    `To keep spare room, a placeholder needs a priority from ${cutoff} up to just below that of the real pods.`,
  raise: (app: string, priority: number): string => `Raise the priority of ${app} to ${priority}.`,
};

export const failure = {
  title: (pool: string): string => `${pool}: scale-up failed`,
  stockout: (pool: string, zone: string): string =>
    `Pool ${pool} could not grow, because the cloud has no such machines left in ${zone}.`,
  quota: (pool: string): string =>
    `Pool ${pool} could not grow, because the project’s quota for such machines is used up.`,
  regional: 'A quota is regional, so the pools of this family that are at least as large wait in every zone.',
  raiseQuota: 'Ask for more quota, or give the cluster another machine family to fall back on.',
  zoneLost: (pool: string, zone: string): string =>
    `Pool ${pool} could not grow in ${zone}, because that zone is down.`,
  timeout: (pool: string, zone: string, seconds: number): string =>
    `Pool ${pool} could not grow in ${zone}: its new nodes had not joined the cluster after ${span(seconds)}.`,
  backoff: (seconds: number): string => `It is not tried again there for ${span(seconds)}.`,
  doubles: 'Each further failure doubles that wait, up to a limit.',
  wider:
    'In that zone, every pool of this family with machines at least as large waits too. Smaller ones can be tried.',
  others: 'Other pools and zones can still grow.',
  remedy: 'Give the cluster another zone, or a pool of another machine type, to fall back on.',
};
