import { MINUTE } from '../../kube/duration';
import { grouped } from '../format';
import { counted, listed, span } from './common';

const resourceNames = { cpu: 'CPU', memory: 'memory', gpu: 'GPUs' };
type Resource = keyof typeof resourceNames;

/** Each follows "Node NAME stays because". */
const blockers = {
  NotEnoughPdb: (pod: string, budget: string): string =>
    `the disruption budget ${budget} does not allow pod ${pod} to be evicted`,
  UnmovableKubeSystemPod: (pod: string): string => `${pod} is a kube-system pod without a disruption budget`,
  NotSafeToEvictAnnotation: (pod: string): string => `pod ${pod} is annotated safe-to-evict: "false"`,
  NotReplicated: (pod: string): string => `pod ${pod} has no controller that would bring it back elsewhere`,
  LocalStorageRequested: (pod: string): string => `pod ${pod} keeps data on the node’s disk`,
  ControllerNotFound: (pod: string): string => `the controller of pod ${pod} no longer exists`,
  MinReplicasReached: (pod: string): string => `pod ${pod} belongs to a workload with too few replicas`,
};

const budget = {
  minPercent: (percent: string, expected: number, wanted: number): string =>
    grouped`minAvailable ${percent} of ${expected} rounds up to ${wanted}`,
  minCount: (wanted: number): string => grouped`minAvailable is ${wanted}`,
  maxUnavailable: (amount: string, expected: number, wanted: number): string =>
    grouped`maxUnavailable ${amount} of ${expected} leaves ${wanted} that must stay`,
  formula: (rule: string, healthy: number, wanted: number, allowed: number): string =>
    grouped`${rule}; ${healthy} Ready − ${wanted} = ${counted(allowed, 'allowed disruption')}`,
  evictsFirst: 'The autoscaler evicts first and never starts a spare pod beforehand, so no pod may go.',
  policyUnread:
    'AlwaysAllow lets a drain evict unready pods, but the autoscaler plans by the allowed disruptions alone.',
  spentElsewhere: 'What the budget allows is already set aside for other unneeded nodes.',
  loosen: (name: string): string => `Change the budget ${name} to maxUnavailable: 1.`,
  makeReady: (name: string): string => `Wait for the pods of ${name} to be Ready, or loosen it.`,
};

export const stays = {
  title: (node: string): string => `${node} stays`,
  sentence: (node: string, cause: string): string => `Node ${node} stays because ${cause}.`,
  lifted: (node: string, cause: string): string =>
    `At its last look, the autoscaler kept node ${node} because ${cause}. That has changed since.`,
  besides: (cause: string): string => `Even without that, the node would stay for now: ${cause}.`,
  blockers,
  budget,
  utilization: (resource: Resource, requested: string, allocatable: string, percent: string): string =>
    `${resourceNames[resource]}: ${requested} requested ÷ ${allocatable} allocatable = ${percent}`,
  underThreshold: (resource: Resource, percent: string, threshold: string): string =>
    `Its pods request ${percent} of its ${resourceNames[resource]}, under the ${threshold} threshold.`,
  atThreshold: (resource: Resource, threshold: string): string =>
    `Its pods request exactly ${threshold} of its ${resourceNames[resource]}, and a node at the threshold counts.`,
  awaitedPod: (pod: string): string => `pod ${pod} is annotated safe-to-evict: on-completion, and has not finished`,
  goesOnCompletion: 'The node has been unneeded for long enough, so it goes as soon as its last such pod finishes.',
  neverCompletes: 'Only the pods of Jobs finish, so this one holds the node until something else removes it.',
  tooFull: (resource: Resource, percent: string, threshold: string): string =>
    `its pods request ${percent} of its ${resourceNames[resource]}, and only nodes under ${threshold} are removed`,
  requestsCount: 'Requests count, not usage, and those of DaemonSet pods too. The larger of CPU and memory decides.',
  onlySystemPods: 'System pods alone keep this node over the line, so it is never removed, even with no app on it.',
  largerMachines: 'Use larger machines, on which the system pods take a smaller share.',
  lowerRequests: 'Lower requests that are well above usage.',
  lowerRequestOf: (app: string, resource: Resource, requested: string, used: string): string =>
    `Lower the ${resourceNames[resource]} request of ${app}, if its peaks allow: a pod here requests ${requested} and now uses ${used}.`,
  protectedFor: (seconds: number): string => `Such a pod is protected for its first ${span(seconds)}.`,
  protectedBefore: 'Before GKE 1.32.4-gke.1236000 it was protected for good.',
  protectedForGood: 'Such a pod is protected for good. From GKE 1.32.4-gke.1236000 on, it is only for its first hour.',
  daemonSetsNeverBlock: 'DaemonSet pods never block a node in this way.',
  addBudget: (app: string): string => `Give ${app} a disruption budget with maxUnavailable: 1.`,
  volumes: (volumes: string[]): string => `The data in ${listed(volumes)} would be lost.`,
  markSafe: (app: string): string => `Annotate the pods of ${app} with safe-to-evict: "true".`,
  noPlace: (pod: string): string => `pod ${pod} fits on no other node`,
  noOtherNode: 'There is no other node that is staying.',
  destination: (node: string, reason: string): string => `${node}: ${reason}.`,
  moreDestinations: (nodes: number): string => `Nor does it fit the ${counted(nodes, 'other node')}.`,
  recheck: 'Having found that, the autoscaler leaves this node alone for a while.',
  minSize: (pool: string, min: number, zone: string | null): string =>
    `pool ${pool} may not go below its minimum of ${counted(min, 'node')}${zone === null ? '' : ` in ${zone}`}`,
  lowerMin: (pool: string, min: number): string => grouped`Lower the minimum of ${pool} to ${min}.`,
  clusterMinimum: (minimum: string): string => `the cluster must keep at least ${minimum}`,
  lastNode: 'it is the cluster’s last node, which the autoscaler never removes',
  fixedSize: (pool: string): string => `pool ${pool} has a fixed size, with autoscaling off`,
  annotated: 'it is annotated scale-down-disabled: "true"',
  removeAnnotation: 'Remove the annotation.',
  poolCooldown: (pool: string): string => `pool ${pool} was resized a short while ago`,
  notExamined: 'the autoscaler has not examined it yet',
};

const roughly = (seconds: number): string => span(seconds < MINUTE ? seconds : seconds - (seconds % MINUTE));

const andOthers = (node: string, others: number): string => (others > 0 ? `${node} and ${others} more` : node);

export const unneeded = {
  title: (node: string, others: number): string => `${andOthers(node, others)}: unneeded`,
  sentence: (node: string, others: number, at: string): string =>
    others > 0
      ? `Nodes ${andOthers(node, others)} are no longer needed, and can go from ${at} if that lasts.`
      : `Node ${node} is no longer needed, and can go at ${at} if that lasts.`,
  afterCompletion: (node: string, others: number, at: string): string =>
    `${andOthers(node, others)} can go from ${at}, once no on-completion pod is left to wait for.`,
  kept: (node: string, pool: string, minNodes: number, total: boolean): string =>
    `Node ${node} is no longer needed, but is likely to stay: others go first, and pool ${pool} keeps at least ${counted(minNodes, 'node')} in ${total ? 'total' : 'its zone'}.`,
  awaits: (pod: string): string =>
    `Pod ${pod} is annotated safe-to-evict: on-completion. It needs no new place, but the node stays until it has finished.`,
  empty: 'It runs no pod that would have to move.',
  podsFit: (pods: number): string =>
    pods === 1 ? 'Its pod would fit on another node.' : grouped`Its ${pods} pods would fit on other nodes.`,
  timer: (since: string, seconds: number, ready: boolean): string =>
    `It has been unneeded since ${since}, and ${ready ? '' : 'as it is not Ready it '}must stay so for more than ${span(seconds)}.`,
  pace: (deletions: number, drains: number): string =>
    `Up to ${counted(deletions, 'node')} go at once, and only ${drains} of them with pods to move.`,
};

export const deletion = {
  title: (node: string, others: number): string => `Removing ${andOthers(node, others)}`,
  empty: (node: string, others: number, seconds: number): string =>
    `Removing empty ${others > 0 ? 'nodes' : 'node'} ${andOthers(node, others)}, unneeded for ${roughly(seconds)}.`,
  drained: (node: string, seconds: number, pods: string[]): string =>
    `Removing node ${node}, unneeded for ${roughly(seconds)}: there is room elsewhere for ${listed(pods)}.`,
  tainted: 'The node is tainted first, so that no new pod lands on it.',
  evicting: (pods: string[]): string =>
    `A disruption budget refuses the eviction of ${listed(pods)}, which is being retried.`,
  stopping: (pods: string[]): string => `It waits for ${listed(pods)} to stop.`,
  grace: (seconds: number): string => `Evicted pods get their grace period to stop, but at most ${span(seconds)}.`,
  failedTitle: (node: string): string => `${node}: removal called off`,
  failed: (node: string, cause: string): string => `The removal of node ${node} was called off, because ${cause}.`,
  blocked: (pod: string): string => `pod ${pod} may no longer be evicted`,
  notEmpty: (pod: string): string => `pod ${pod} arrived on it`,
  refused: (pod: string, budget: string | null, seconds: number): string =>
    `${budget === null ? 'a disruption budget' : `the disruption budget ${budget}`} refused the eviction of pod ${pod} for ${span(seconds)}`,
  stillRunning: (pod: string): string => `pod ${pod} did not stop in time`,
  startsOver: 'The node takes pods again, and its unneeded time starts over.',
};
