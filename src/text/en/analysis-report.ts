import type { LossCause } from '../../analysis/lost-requests';
import type { BlockReason } from '../../engine/ca/drain-rules';
import { formatNumber, grouped } from '../format';
import { counted, listed, span } from './common';

type Blocker = (app: string, budget: string | null) => string;

export const report = {
  notes: {
    cost: (perMonth: string): string => `${perMonth} a month at this rate`,
    servedPercent: (failed: number, offered: number): string =>
      `${formatNumber(failed)} of ${formatNumber(offered)} failed`,
    secondsOverLatencyGoal: (p95: string): string => `p95 of the run: ${p95}`,
    ofApp: (app: string, note: string): string => `${app}: ${note}`,
    pendingPodSeconds: 'added up over pods',
    evictions: 'pods moved or preempted',
    oomKills: 'past a memory limit',
  },
  usage: {
    title: 'Used, requested and paid for',
    help: 'Averages over the run. You pay for whole nodes, booting ones and GKE’s reserved share included.',
    helpOnAutopilot:
      'Averages over the run. You pay for your pods’ requests. “Requested” includes GKE’s own pods, which are free.',
    resources: { cpuMilli: 'CPU', memoryBytes: 'Memory' },
    cores: (amount: string): string => `${amount} vCPU`,
    parts: { used: 'Used', requested: 'Requested', paidFor: 'Paid for' },
  },
  bill: {
    standard: (region: string): string => `On Standard, the cost is the list price of the nodes in ${region}.`,
    autopilot: (region: string): string =>
      `On Autopilot, the cost is the list price in ${region} of the pods’ requests, or of whole nodes where pods select a machine or a GPU.`,
    estimated: 'Autopilot’s rates there are estimated from those in us-central1.',
    unpriced: (names: readonly string[], region: string): string =>
      `No price in ${region} is known for ${listed(names)}, so that of us-central1 is used.`,
    a4: 'The on-demand price of A4 is unknown, so that of a calendar-mode reservation in us-central1 is used.',
    leftOut:
      'The cost leaves out disks, ephemeral storage, network, logging, discounts and the cluster fee of $0.10 an hour.',
  },
  findings: 'Findings',
  nothingFound: 'Nothing stands out: no request failed, no pod waited, and no node was pinned.',
  lossCauses: {
    notPods: () => 'to a bottleneck other than its number of pods',
    overloadedProbes: () => 'while overloaded pods failed their probes',
    nodeLost: () => 'to pods on a dead node',
    crashing: () => 'while containers restarted',
    nodeBoot: () => 'while pods waited for nodes to boot',
    noRoom: () => 'while pods had no room and no node was on its way',
    podStart: () => 'while new pods were starting',
    podsRefused: () => 'while a ResourceQuota, a LimitRange or Autopilot refused its pods',
    hpaAtMax: (replicas) => grouped`while its HPA sat at its maximum of ${replicas}`,
    hpaBehind: () => 'before its HPA asked for more pods',
    noHpa: (replicas) => `with ${counted(replicas, 'replica')} and no HPA to add more`,
  } satisfies Record<LossCause, (replicas: number) => string>,
  loss: (app: string, requests: number, cause: string, seconds: number): string =>
    `${app} lost ${counted(requests, 'request')} ${cause} (${span(seconds)}).`,
  blockers: {
    NotEnoughPdb: (app, budget) => `The disruption budget ${budget ?? `of ${app}`}`,
    UnmovableKubeSystemPod: (app) => `The system workload ${app}`,
    NotSafeToEvictAnnotation: (app) => `${app}, marked not safe to evict,`,
    LocalStorageRequested: (app) => `The local storage of ${app}`,
    NotReplicated: (app) => `${app}, a pod with no controller,`,
    ControllerNotFound: (app) => `${app}, whose controller is gone,`,
    MinReplicasReached: (app) => `${app}, which has too few replicas to evict,`,
  } satisfies Record<BlockReason, Blocker>,
  pinned: (blocker: string, nodes: number, seconds: number, cost: string, varied: boolean): string =>
    `${blocker} pinned ${varied ? 'up to ' : ''}${counted(nodes, 'underused node')} for ${span(seconds)}. Meanwhile ${nodes === 1 ? 'it' : 'they'} cost ${cost}.`,
  failedJobs: (app: string, jobs: number): string => `${app} had ${counted(jobs, 'failed Job')}.`,
  probeKills: (app: string, kills: number): string =>
    `A probe killed a container of ${app} ${counted(kills, 'time')} before it had started.`,
  overloadKills: (app: string, kills: number): string =>
    `A liveness probe killed an overloaded container of ${app} ${counted(kills, 'time')}.`,
  backlog: (app: string, messages: number): string =>
    `${app} ended with ${counted(messages, 'message')} still waiting. The share served counts them as served.`,
  oomKills: (app: string, kills: number): string => `${app} had ${counted(kills, 'OOM kill')}.`,
  evictions: (app: string, pods: number): string => `${app} had ${counted(pods, 'pod')} evicted.`,
  pendingPodSeconds: (app: string, seconds: number): string =>
    `Between them, the pods of ${app} waited ${span(seconds)} for a node.`,
  overRequested: (app: string, resource: string, requested: string, used: string): string =>
    `${resource}: ${app} requests ${requested} a pod, and used ${used} at its peak.`,
};
