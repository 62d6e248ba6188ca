import { amountOf, counted, listed } from './common';

const podsOf = (pods: number, pod: string, app: string): string =>
  pods === 1 ? `Pod ${pod} is` : `${counted(pods, 'pod')} of ${app} are`;

/** Each follows a node's name, or a count of nodes and a colon. */
const misfits = {
  otherNodeNamed: 'not the node that the pod asks for by name',
  cordoned: 'cordoned',
  taint: (taint: string) => `the taint ${taint} is not tolerated`,
  leaving: 'being removed by the cluster autoscaler',
  notReady: 'not Ready',
  nodeAffinity: 'the labels do not match the pod’s node selector or affinity',
  wantedLabels: (wanted: string) => `the pod requires the labels ${wanted}`,
  or: 'or',
  hostPort: (port: number) => `host port ${port} is taken`,
  tooManyPods: (maxPods: number) => `the limit of ${counted(maxPods, 'pod')} is reached`,
  resourceNames: { cpu: 'CPU', memory: 'memory', 'ephemeral-storage': 'ephemeral storage' },
  short: (resource: string, needed: string, free: string) =>
    `not enough ${resource} (${needed} requested, at most ${free} free)`,
  tooSmall: (resource: string, needed: string, allocatable: string) =>
    `too small even when empty (${amountOf(needed, resource)} requested, ${allocatable} allocatable)`,
  memoryPressure: 'under memory pressure',
  absent: (resource: string) => `no ${resource}`,
  spreadLabel: (key: string) => `no ${key} label, which the pod’s spread needs`,
  spreadSkew: (domain: string, count: number, lowest: number, maxSkew: number) =>
    `the spread would be too uneven (${domain} has ${counted(count, 'such pod')}, the lowest count is ${lowest}, and maxSkew is ${maxSkew})`,
  podAffinity: (domain: string) => `the pods that it must be near are not in the same ${domain}`,
  podAntiAffinity: (domain: string) => `a pod that it must avoid is in the same ${domain}`,
  existingAntiAffinity: (domain: string) => `a pod in the same ${domain} has an anti-affinity against it`,
  domainNames: { hostname: 'node', zone: 'zone' },
  onNodes: (nodes: number, reason: string) => `${counted(nodes, 'node')}: ${reason}`,
  onNamedNodes: (nodes: number, examples: string[], reason: string) =>
    `${nodes > examples.length ? `${examples.join(', ')} and ${nodes - examples.length} more` : listed(examples)}: ${reason}.`,
};

const pending = {
  title: (app: string, pods: number) => `${app}: ${counted(pods, 'pod')} Pending`,
  sentence: (pods: number, pod: string, app: string, reasons: string[]) =>
    `${podsOf(pods, pod, app)} Pending because no node fits. ${reasons.join('; ')}.`,
  noNodes: (pods: number, pod: string, app: string) =>
    `${podsOf(pods, pod, app)} Pending because the cluster has no nodes.`,
  awaiting: (pod: string, pool: string) =>
    `Pod ${pod} is Pending until a new node of ${pool} is Ready. It fits none of the nodes that are there now.`,
  outdated: (app: string) =>
    `This pod was made from an earlier version of ${app}, and does not have the changes since.`,
  replace: (app: string) =>
    `Delete the Pending pods of ${app}, so that they are made from its newest version. A StatefulSet does not do that by itself.`,
  addNodeTo: (pool: string) => `One more node in ${pool}, which has the labels that the pod asks for.`,
  requestsCount: 'Only requests count here: what the pods really use plays no part.',
  preemption: {
    never: (priority: number) => `Its priority is ${priority}, but its preemptionPolicy is Never, so it evicts no pod.`,
    noLowerPods: (priority: number) => `No pod has a priority below its ${priority}, so there is none to preempt.`,
    notEnough: (priority: number) => `Evicting the pods with a priority below its ${priority} would not let it in.`,
  },
  tolerate: (app: string, taints: string[], node: string) =>
    `Let ${app} tolerate ${listed(taints)}. It then fits on ${node}.`,
  lowerRequest: (resource: string, container: string, from: string, to: string, node: string) =>
    `Lower the ${resource} request of container ${container} from ${from} to ${to}. One pod then fits on ${node}.`,
  softenSpread: (app: string) => `Make the spread of ${app} a preference (ScheduleAnyway).`,
  uncordon: (node: string) => `Uncordon ${node}.`,
  addNodes: 'One more node that the pod may use. A pool with autoscaling adds it by itself, within its limits.',
  addLabels: 'Give a pool the labels that the pod asks for, or change its node selector or affinity.',
};

const victim = (pod: string, priority: number): string => `${pod} (priority ${priority})`;

const preempting = {
  title: (pod: string, victims: number) => `${pod} preempts ${counted(victims, 'pod')}`,
  victim,
  more: (pods: number) => `${pods} more`,
  sentence: (pod: string, priority: number, victims: string[], node: string) =>
    `Pod ${victim(pod, priority)} fitted on no node, so the scheduler evicted ${listed(victims)} from ${node} to make room.`,
  choice: 'Of all nodes, this one loses the least important pods.',
  budgetBreaks: (pods: number) =>
    `This breaks a disruption budget for ${counted(pods, 'pod')}. Preemption respects budgets only while it has a choice.`,
  held: (node: string) => `The room on ${node} is held for it, so it does not wait for a new node.`,
  waitingTitle: (pod: string) => `${pod} is waiting for its room`,
  waiting: (pod: string, priority: number, victims: string[], node: string) =>
    `Pod ${victim(pod, priority)} has been promised room on ${node}${victims.length > 0 ? ` and is waiting for ${listed(victims)} to stop` : ''}.`,
};

const placed = {
  title: (node: string) => `Why it is on ${node}`,
  pinned: (pod: string, node: string) => `Pod ${pod} belongs to a DaemonSet, which made it for ${node}.`,
  onlyChoice: (pod: string, node: string) => `Pod ${pod} runs on ${node}, the only node that it fits.`,
  best: (pod: string, node: string, feasible: number) =>
    `Pod ${pod} runs on ${node}, which has the top score of the ${feasible} nodes that it fits.`,
  overtaken: (pod: string, node: string, better: string) =>
    `Pod ${pod} stays on ${node}. A new pod would now go to ${better}, but the scheduler never moves a running one.`,
  noLongerFits: (pod: string, node: string, reason: string) =>
    `Pod ${pod} stays on ${node} although it would not be let in now: ${reason}. Those rules are checked only when a pod is placed.`,
  fitting: (feasible: number, nodes: number) => `It fits ${feasible} of ${counted(nodes, 'node')}.`,
  strategies: {
    LeastAllocated: 'The balanced profile prefers the emptiest node.',
    MostAllocated: 'The optimize-utilization profile prefers the fullest node, but spreading counts twice as much.',
  },
  scoredNow: 'These are the scores if it were placed again now. A tie is settled by lot.',
  node: 'Node',
  total: 'Total',
  plugins: {
    TaintToleration: 'Soft taints',
    NodeAffinity: 'Node affinity',
    NodeResourcesFit: 'Room',
    NodeResourcesBalancedAllocation: 'Balance',
    PodTopologySpread: 'Spread',
    InterPodAffinity: 'Pod affinity',
  },
};

const zones = {
  title: (app: string, seen: number, all: number) => `${app} is spread over ${seen} of ${all} zones`,
  sentence: (app: string, seen: string[], unseen: string[]) =>
    `The scheduler knows only zones that have a node, so it spreads ${app} over ${listed(seen)} alone and leaves out ${listed(unseen)}.`,
  formula: (most: number, fewest: number, maxSkew: number) =>
    `skew = ${most} − ${fewest} = ${most - fewest}, maxSkew ${maxSkew}`,
  seen: (zone: string, pods: number) => `${zone} has a node and ${counted(pods, 'such pod')}.`,
  unseen: (zone: string) => `${zone} has no node for this pod, so it does not count as a zone with 0 pods.`,
  nothingPending: 'The spread leaves nothing Pending, so the cluster autoscaler has no reason to add a node there.',
  setMinDomains: (count: number) =>
    `Set minDomains: ${count}, and count only pods of the same revision. Pods then wait until every zone has a node.`,
};

export const scheduler = { misfits, pending, preempting, placed, zones };
