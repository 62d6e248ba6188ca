import { due, zones } from './world-zones';
import type { AppHealth, CapacityPhase, NodeChange } from '../../engine/cluster/evidence';
import { grouped } from '../format';
import { amountOf, counted, span } from './common';
import { actions } from './world-actions';
import { autopilot } from './world-autopilot';
import { jobs } from './world-jobs';
import { calls } from './world-calls';
import { kubelet } from './world-kubelet';
import { parameters } from './world-parameters';
import { upgrade } from './world-upgrades';

interface NodeFacts {
  node: string;
  pool: string;
  seconds: number;
}

const nodeChanges: Record<NodeChange, { title: (node: string) => string; sentence: (facts: NodeFacts) => string }> = {
  ready: {
    title: (node) => `${node} is Ready`,
    sentence: ({ node, seconds }) => `Node ${node} is Ready, ${span(seconds)} after it was asked for.`,
  },
  failed: {
    title: (node) => `No machine for ${node}`,
    sentence: ({ node, pool }) => `Node ${node} could not be created: the zone has no machine for ${pool}.`,
  },
  overQuota: {
    title: (node) => `No quota for ${node}`,
    sentence: ({ node }) => `Node ${node} could not be created: the project’s quota is used up.`,
  },
  zoneLost: {
    title: (node) => `No machine for ${node}`,
    sentence: ({ node }) => `Node ${node} could not be created: its zone is down.`,
  },
  down: {
    title: (node) => `${node} has died`,
    sentence: ({ node, seconds }) =>
      `Node ${node} has died. Kubernetes takes ${span(seconds)} to notice, and until then requests to its pods fail.`,
  },
  unreachable: {
    title: (node) => `${node} is NotReady`,
    sentence: ({ node, seconds }) =>
      `Node ${node} is NotReady. Its pods get no more requests, and are replaced only after ${span(seconds)} under its NoExecute taint.`,
  },
  repaired: {
    title: (node) => `${node} is being replaced`,
    sentence: ({ node, pool }) => `GKE has removed the dead node ${node} and is making a new one in ${pool}.`,
  },
  reclaimed: {
    title: (node) => `${node} is being reclaimed`,
    sentence: ({ node, seconds }) =>
      `Google is taking node ${node} back in ${span(seconds)}. No disruption budget protects its pods.`,
  },
  cordoned: {
    title: (node) => `${node} is cordoned`,
    sentence: ({ node }) => `Node ${node} is cordoned, so it takes no new pods.`,
  },
  drained: {
    title: (node) => `${node} is drained`,
    sentence: ({ node }) => `Node ${node} is drained, and stays cordoned until someone uncordons it.`,
  },
  retired: {
    title: (node) => `${node} has left its pool`,
    sentence: ({ node, pool }) => `Node ${node} was removed, because pool ${pool} was resized or changed.`,
  },
};

const phases: Record<CapacityPhase, string> = {
  metrics: 'metrics',
  hpa: 'HPA',
  podCreation: 'pod creation',
  ca: 'CA scan',
  poolCreation: 'pool creation',
  nodeBoot: 'node boot',
  podStart: 'pod start',
};

const bottlenecks: Record<NonNullable<AppHealth['bottleneck']>, string> = {
  noPods: 'no pod is Ready',
  cpuLimit: 'its pods are at their CPU limit',
  nodeCpu: 'the nodes under its pods have no CPU left',
  lostNode: 'some requests still go to pods on a dead node',
  workerSpeed: 'its workers are at full speed',
};

export const world = {
  zones,
  due,
  actions,
  parameters,
  kubelet,
  calls,
  autopilot,
  upgrade,
  nodeChanges,
  moreNodes: (count: number): string => `The same goes for ${counted(count, 'more node')}.`,
  phases,
  actionTitle: 'Action',
  refused: {
    title: 'Action skipped',
    sentence: (action: string, cause: string): string => `${action} This did nothing: ${cause}`,
    absent: (kind: string, name: string): string => `there is no ${kind} ${name} at this moment.`,
    upgrading: (pool: string): string => `${pool} is being upgraded already.`,
    nameTaken: (name: string, kind: string): string => `a ${kind} already has the name ${name}.`,
    unsupported: (name: string, kind: string): string => `${name} is a ${kind}, which does not allow it.`,
  },
  overwritten: {
    title: (app: string, from: number, to: number): string => grouped`${app}: ${from} → ${to} replicas`,
    sentence: (app: string, from: number, to: number): string =>
      grouped`The manifest says replicas: ${to}, so applying it took ${app} from ${from} to ${to}: the manifest and the HPA write the same field, and the last writer wins.`,
    belowMinimum: (minimum: number): string =>
      `That is below the HPA’s minimum. The HPA first restores its minimum of ${minimum}, then climbs at its rate limit.`,
    climbs: 'The HPA corrects the count on its next syncs, within its rate limits and windows.',
    remedy: 'Leave replicas out of a manifest that has an HPA',
  },
  startOnIgnored: {
    title: 'startOn not followed',
    sentence: (app: string, place: string): string =>
      `A pod of ${app} could not start on ${place}, which does not exist or cannot take it, so the scheduler chose.`,
  },
  rollout: {
    title: (app: string): string => `${app}: rollout`,
    started: (app: string): string => `${app}’s pod template changed, so its pods are being replaced.`,
    finished: (app: string): string => `${app}’s rollout has stopped the last of its old pods.`,
    held: {
      title: (app: string): string => `${app}: the update is held back`,
      oldPods: (app: string, pods: number): string => `${app} has ${counted(pods, 'pod')} of an earlier template.`,
      paused: 'The Deployment is paused. It scales the ReplicaSets that it has, and makes no new one.',
      onDelete: 'Under OnDelete, a pod gets the new template only when someone deletes it.',
      partition: 'Pods with an ordinal below the partition keep their template, even when they are made again.',
      release: {
        paused: 'Resume the rollout.',
        onDelete: 'Set updateStrategy to RollingUpdate.',
        partition: 'Set the partition to 0.',
      },
    },
    stalled: {
      title: (app: string): string => `${app}: the rollout is stuck`,
      sentence: (app: string, since: string, deadlineSeconds: number): string =>
        `${app}’s rollout has not advanced since ${since}, which is longer than its progress deadline of ${span(deadlineSeconds)}.`,
      counts: (updated: number, replicas: number, old: number, available: number): string =>
        grouped`Wanted: ${replicas}. Up to date: ${updated}. Old: ${old}. Available: ${available}.`,
      aborted: 'It is aborted.',
      goesOn: 'The deadline only reports the failure. Nothing is rolled back, and the rollout goes on when it can.',
      aborts:
        'With progressDeadlineAbort, the Rollout goes back to its stable version until the pod template changes again.',
    },
    argo: {
      title: (app: string, blueGreen: boolean): string => `${app}: ${blueGreen ? 'blue-green' : 'canary'} update`,
      step: (step: number, steps: number): string => `This is step ${step} of ${steps}.`,
      wants: (app: string, canary: number, stable: number): string =>
        grouped`${app} wants ${counted(canary, 'pod')} of the new version and ${stable} of the stable one.`,
      promoted: (app: string): string => `The new version of ${app} has been promoted, and gets all the load.`,
      waitsFor: {
        pods: 'It goes on once the new pods are available.',
        pause: 'It is paused.',
        promotion: 'It is paused until someone promotes it.',
        scaleDown: 'The old pods keep their room for scaleDownDelaySeconds.',
      },
      basic: 'With no traffic router, the counts of pods approximate the weight, and all Ready pods share the load.',
      routed: (percent: string): string => `The router sends ${percent} of the load to the new version.`,
      blueGreen: 'The new pods get no load before the promotion, and the HPA reads only the stable ones.',
      autoPromote: 'Set autoPromotionEnabled: true.',
      removeSteps: 'Remove the canary steps, which finishes the update.',
    },
  },
  jobs,
  creationRefused: {
    title: (app: string): string => `${app} cannot create pods`,
    quota: (app: string, quota: string, resource: string): string =>
      `Another pod of ${app} would exceed ${resource} in ResourceQuota ${quota}. No pod is made, so no node is added either.`,
    quotaNeedsValue: (app: string, quota: string, resource: string): string =>
      `ResourceQuota ${quota} counts ${resource}, and a container of ${app} does not set it.`,
    limitRange: (app: string, limitRange: string, resource: string, bound: 'min' | 'max'): string =>
      `${app}’s ${resource} is ${bound === 'min' ? 'below the minimum' : 'above the maximum'} of LimitRange ${limitRange}.`,
    limitRangeNeedsValue: (app: string, limitRange: string, resource: string, bound: 'min' | 'max'): string =>
      `LimitRange ${limitRange} bounds a pod’s ${resource}, and ${app} sets no ${bound === 'min' ? 'request' : 'limit'} for it.`,
    limitRatio: (app: string, limitRange: string, resource: string, ratio: number): string =>
      `LimitRange ${limitRange} needs a ${resource} request, and a limit of at most ${ratio} times that. ${app} does not meet this.`,
    defaultLimit: (app: string, container: string, resource: string): string =>
      `Container ${container} of ${app} sets no ${resource} limit, so a LimitRange gives it one. That limit is below its request.`,
    remedy: 'Change the workload’s resources, or the namespace’s limit.',
    lifted: (app: string): string =>
      `${app}’s pods were refused, and would be accepted now, but its controller has not tried again yet.`,
    retries: (time: string): string =>
      `The controller tries again at ${time}. The wait doubles each time, and a change to the limit does not shorten it.`,
    restart: 'Restart the workload, which makes it try at once',
  },
  oomKill: {
    title: (app: string): string => `${app}: out of memory`,
    sentence: (pod: string, container: string, limit: string, backoffSeconds: number | null): string =>
      `Container ${container} of ${pod} passed its memory limit of ${limit} and was killed. ${backoffSeconds === null ? 'It does not restart, so the pod has failed' : `It restarts ${backoffSeconds > 0 ? `in ${span(backoffSeconds)}` : 'at once'}`}.`,
    remedy: 'Raise the memory limit, stop the leak, or let a VPA set the memory.',
  },
  memoryEviction: {
    title: (node: string): string => `${node} is out of memory`,
    sentence: (pod: string, node: string, used: string, request: string): string =>
      `Node ${node} ran out of memory and evicted ${pod}, which used ${used} against a request of ${request}.`,
    order:
      'Pods above their request go first, then those of lower priority, then the furthest above. The node then takes no new pods for a while.',
    remedy: 'Request as much memory as the pod uses.',
  },
  taintEviction: {
    title: (app: string): string => `${app}: evicted by a taint`,
    sentence: (app: string, pool: string, taint: string): string =>
      `Pods of ${app} were evicted in ${pool}, as they do not tolerate ${taint} any longer.`,
    noBudget: 'A NoExecute taint deletes running pods, and no disruption budget holds it back.',
  },
  evictionWaits: {
    title: (node: string): string => `${node}’s pods are not evicted yet`,
    sentence: (node: string): string =>
      `Node ${node} is NotReady, but does not have the NoExecute taint that evicts its pods.`,
    pace: {
      normal: (zone: string, unready: number, nodes: number): string =>
        grouped`It waits for its turn in ${zone}, where ${unready} of ${nodes} nodes are NotReady.`,
      slowed: (zone: string, unready: number, nodes: number): string =>
        grouped`${unready} of ${nodes} nodes in ${zone} are NotReady. From 55% on, Kubernetes slows its evictions there.`,
      stopped: (zone: string, unready: number, nodes: number): string =>
        grouped`${unready} of ${nodes} nodes in ${zone} are NotReady. From 55% on, Kubernetes stops evicting in a zone of up to 50 nodes.`,
      clusterDown: (): string => 'No node is Ready, so Kubernetes suspects its own connection and evicts nothing.',
    },
    turn: (seconds: number): string => `One node in the zone gets the taint every ${span(seconds)}.`,
    tolerated: (seconds: number): string => `By default, pods then stay for another ${span(seconds)}.`,
    untilRepair: 'The pods stay until enough nodes are Ready, or the machine is replaced.',
  },
  drainBlocked: {
    title: (node: string): string => `Draining ${node} is held up`,
    sentence: (node: string, pod: string, budget: string): string =>
      `Draining ${node} waits for ${pod}: disruption budget ${budget} allows no eviction just now.`,
    overlap: (node: string, pod: string, budget: string): string =>
      `Draining ${node} waits for ${pod}: ${budget} and another disruption budget both select it, and a pod with two budgets cannot be evicted.`,
    unready: 'The pod is not Ready. By default a budget that is short of Ready pods keeps its unready ones too.',
    alwaysAllow: (budget: string): string => `Set unhealthyPodEvictionPolicy: AlwaysAllow on ${budget}.`,
  },
  booting: {
    title: (node: string): string => `${node} is booting`,
    sentence: (node: string, pool: string): string =>
      `Node ${node} of ${pool} is booting. It costs money already, but takes no pods until it is Ready.`,
    until: 'The machine is still starting',
  },
  faultEnded: { title: 'Fault over', sentence: (fault: string): string => `The ${fault} is over.` },
  capacity: {
    title: (app: string): string => `${app}: capacity arrived`,
    sentence: (app: string, pods: number, seconds: number, slowest: string, slowestSeconds: number): string =>
      `${app} had ${counted(pods, 'more pod')} Ready ${span(seconds)} after its load rose. The longest wait was ${slowest}, ${span(slowestSeconds)}.`,
  },
  pod: {
    title: {
      pulling: 'Pulling its image',
      starting: 'Starting',
      terminating: 'Terminating',
      lost: 'On a dead node',
      stuck: 'Stuck in Terminating',
      crashing: 'Waiting to restart',
      restarting: 'Waiting to restart',
      ready: 'Running and Ready',
    },
    pulling: (pod: string, node: string): string => `${pod} has a place on ${node}, which is fetching its image.`,
    starting: (pod: string, node: string): string =>
      `${pod} is starting on ${node}, and gets no requests until it is Ready.`,
    terminating: (pod: string, node: string): string =>
      `${pod} is shutting down. It gets no requests, but holds its room on ${node} until it exits.`,
    lost: (pod: string, node: string): string => `${pod} serves nothing, because its node ${node} has died.`,
    stuck: (pod: string, node: string): string =>
      `${pod} stays Terminating until its dead node ${node} is removed: nothing there can confirm that it has stopped.`,
    restarting: (pod: string, node: string): string =>
      `The kubelet on ${node} has stopped the container of ${pod}, and will start it again.`,
    keepsName: 'A StatefulSet never runs two pods of one name, so it makes no replacement until then.',
    crashing: (pod: string, limit: string, restarts: number): string =>
      `${pod} passed its memory limit of ${limit} and waits to restart. It has been killed ${counted(restarts, 'time')}.`,
    ready: (pod: string, node: string): string => `${pod} is Ready on ${node}.`,
    cpu: (used: string, request: string): string => `CPU: uses ${used}, requests ${request}`,
    memory: (used: string, request: string): string => `Memory: uses ${used}, requests ${request}`,
    atLimit: (wanted: string, limit: string): string =>
      `It needs ${amountOf(wanted, 'CPU')}, but its limit is ${limit}.`,
    starved: (wanted: string): string =>
      `It needs ${amountOf(wanted, 'CPU')}, but the node is saturated and divides CPU by requests.`,
  },
  app: {
    title: (app: string, ready: number, replicas: number): string => grouped`${app}: ${ready} of ${replicas} Ready`,
    idle: (app: string, ready: number): string => `${app} has ${counted(ready, 'Ready pod')} and no load.`,
    serving: (app: string, offered: string, ready: number): string =>
      `${app} serves all of its ${offered} rps with ${counted(ready, 'Ready pod')}.`,
    short: (app: string, served: string, offered: string, bottleneck: keyof typeof bottlenecks): string =>
      `${app} serves only ${served} of ${offered} rps, because ${bottlenecks[bottleneck]}.`,
    backlog: (messages: string): string => `${messages} messages are waiting.`,
    notAutoscaled: 'It has no autoscaler, so its replicas and requests stay as they are set.',
  },
};
