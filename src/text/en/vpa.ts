import { amountOf, counted, listed, span } from './common';

/** `who` is `VPA` or `MPA`. `target` and `requests` arrive formatted, as in `CPU 476m and memory 250Mi`. */
interface Advised {
  app: string;
  who: string;
  pod: string;
  target: string;
  requests: string;
}

const wants = ({ app, who, target }: Advised): string => `The ${who} recommends ${target} for ${app}`;

export const vpa = {
  resources: { cpu: 'CPU', memory: 'memory' },
  amount: (resource: string, amount: string): string => `${resource} ${amount}`,
  noRequest: 'none',
  titles: {
    recommends: (app: string, target: string): string => `${app}: target ${target}`,
    evicted: (app: string): string => `${app}: pod evicted to resize it`,
    resized: (app: string): string => `${app}: pod resized in place`,
    silent: (app: string): string => `${app}: no recommendation`,
    conflict: (app: string): string => `${app}: HPA and VPA will fight`,
  },
  sentences: {
    off: (advised: Advised): string => `${wants(advised)}, and in mode Off it only recommends.`,
    initial: (advised: Advised): string => `${wants(advised)}, and in mode Initial only new pods get that.`,
    nothingControlled: ({ app, who }: Advised): string =>
      `The ${who} recommends nothing for ${app}: its controlledResources list is empty.`,
    noLivePod: (advised: Advised): string =>
      `${wants(advised)}, but it updates only pods that are on a node, have a controller and are not stopping.`,
    evicted: ({ who, pod, target, requests }: Advised): string =>
      `The ${who} evicted ${pod} (${requests}), so that its replacement gets ${target}.`,
    resized: ({ who, pod, target, requests }: Advised): string =>
      `The ${who} resized ${pod} in place, from ${requests} to ${target}.`,
    due: (advised: Advised): string => `${wants(advised)}, and will update ${advised.pod} in its next pass.`,
    closeEnough: (advised: Advised): string =>
      `${wants(advised)}, and ${advised.pod} (${advised.requests}) is close enough to be left alone.`,
    tooYoung: (advised: Advised, until: string): string =>
      `${wants(advised)}, but ${advised.pod} (${advised.requests}) is inside the bounds and so is left alone until ${until}.`,
    requirementsUnmet: (advised: Advised): string =>
      `${wants(advised)}, but its evictionRequirements allow no change in that direction.`,
    tooFewReplicas: (advised: Advised, minReplicas: number, live: number): string =>
      `${wants(advised)}, but ${advised.pod} keeps ${advised.requests}: it evicts only when at least minReplicas (${minReplicas}) pods are alive, and there ${live === 1 ? 'is' : 'are'} ${live}.`,
    tolerance: (advised: Advised): string =>
      `${wants(advised)}, but ${advised.pod} must wait until more of its siblings are running.`,
    budget: (advised: Advised, budget: string): string =>
      `${wants(advised)}, but the disruption budget ${budget} allows no eviction of ${advised.pod} just now.`,
    awaitingRoom: (advised: Advised): string =>
      `${wants(advised)}, and has asked the cluster autoscaler to make room before it evicts ${advised.pod}.`,
    resizeDeferred: (advised: Advised): string =>
      `${wants(advised)}, but the node of ${advised.pod} has no room to resize it in place just now.`,
    conflict: (app: string, resources: readonly string[]): string =>
      `Warning: the HPA and the VPA of ${app} both act on ${listed(resources)}, and will fight over it.`,
  },
  silence: {
    'no-target': (app: string, who: string, kind: string): string =>
      `The ${who} recommends nothing: there is no ${kind} named ${app}.`,
    'no-samples': (app: string, who: string): string =>
      `The ${who} has no recommendation for ${app} yet: it has seen no usage of a container that it controls.`,
    stalled: (app: string, who: string): string =>
      `The ${who} has stalled, and recommends nothing for ${app} until the control plane restarts.`,
  },
  formula: (resource: string, percentile: string, margin: string, target: string): string =>
    `${resource}: 90th percentile ${percentile} + ${margin} = ${target}`,
  formulaAtFloor: (resource: string, percentile: string, margin: string, floor: string): string =>
    `${resource}: 90th percentile ${percentile} + ${margin}, raised to the minimum = ${floor}`,
  steps: {
    clamped: (resource: string, container: string, uncapped: string, target: string): string =>
      `The container policy of ${container} moves the ${resource} target from ${uncapped} to ${target}.`,
    cappedByNode: (resource: string, amount: string): string =>
      `The largest node has room for ${amountOf(amount, resource)}, so GKE recommends no more.`,
    cappedByQuota: (resource: string, amount: string): string =>
      `The namespace's quota leaves ${amountOf(amount, resource)} for each pod, so GKE recommends no more.`,
    hpaEffect: (request: string, used: string, percent: number, targetPercent: number): string =>
      `With a request of ${request}, the ${used} in use is ${percent}% to the HPA, whose target is ${targetPercent}%.`,
    shortHistory: (seconds: number): string =>
      `It has ${seconds > 0 ? `${span(seconds)} of samples` : 'only its first samples'}. The shorter the history, the wider the bounds.`,
    noRequest: (container: string, resource: string): string => `Container ${container} has no ${resource} request.`,
    underBound: (container: string, resource: string, request: string, bound: string): string =>
      `The ${resource} request of ${container}, ${request}, is under the lower bound of ${bound}.`,
    overBound: (container: string, resource: string, request: string, bound: string): string =>
      `The ${resource} request of ${container}, ${request}, is over the upper bound of ${bound}.`,
    quickOom: 'It ran out of memory within 10 minutes of starting, so any difference from the target is enough.',
    insideBounds: (difference: string, threshold: string, ageSeconds: number): string =>
      `Its requests are inside the bounds and ${difference} from the target, adding up the gaps in CPU and memory. Such a pod is updated only if that is at least ${threshold} and it is ${span(ageSeconds)} old.`,
    minReplicasGiven: (count: number, byDefault: number, ruleSet: string): string =>
      `This VPA sets minReplicas to ${count}. Without that, rule set ${ruleSet} would simulate a default of ${byDefault}.`,
    minReplicasDefault: (count: number, ruleSet: string): string =>
      `This VPA sets no minReplicas, so the default of ${count} applies (rule set ${ruleSet}).`,
    minReplicasHistory: 'The default is 2 upstream and on GKE up to 1.35.1, and 1 on GKE from 1.35.2.',
    replacementGetsTarget: 'A pod that is replaced for any other reason gets the target.',
    tolerance: (tolerance: number, configured: number): string =>
      `The updater takes down at most ${Math.max(1, tolerance)} of ${counted(configured, 'pod')} at a time.`,
    evictsAnyway: 'It waits for room for a while, and then evicts the pod anyway.',
    fallbacks: {
      unavailable: 'This rule set has no in-place resize, so the pod was evicted instead.',
      'qos-change': 'A resize would have changed its QoS class, so the pod was evicted instead.',
      infeasible: 'The new size is more than its node could ever hold, so the pod was evicted instead.',
      'deferred-too-long': 'Its node found no room for the resize in time, so the pod was evicted instead.',
    },
    openSource: "This is the open-source recommender, with the lower minimums seen on GKE. GKE's own is not public.",
    denominator: "The VPA changes the request, which is the denominator of the HPA's percentage.",
    feedback: 'The HPA changes the number of pods, and with it the usage per pod that the VPA learns from.',
    ratchet:
      'Each lower request brings more pods and each extra pod a lower request, so replicas rise at constant load.',
  },
  chart: {
    label: (resource: string, container: string): string => `${resource} used by ${container}`,
    percentile: (percent: number): string => `p${percent}`,
  },
  table: ['Resource', 'Lower bound', 'Target', 'Uncapped target', 'Upper bound'],
  remedies: {
    moveBound: (bound: string, resource: string, uncapped: string): string =>
      `Set ${bound} for ${resource} to ${uncapped}, to let the uncapped target apply`,
    apply: 'Let it apply its recommendation',
    applyWithoutHpa:
      'Give the HPA an average value in place of a percentage, and then let the VPA apply its recommendation',
    lowerMinReplicas: (count: number): string => `Set minReplicas to ${count}`,
    replacePod: (pod: string): string => `Delete ${pod}, so that its replacement gets the target`,
    loosenBudget: (budget: string): string => `Loosen the budget ${budget}, or add a replica`,
    restart: 'Restart the control plane',
    leaveToHpa: (resources: readonly string[]): string => `Leave ${listed(resources)} to the HPA`,
    absoluteTarget: 'Give the HPA an average value in place of a percentage',
    recommendOnly: 'Let the VPA only recommend',
    useMpa: 'Or use an MPA, which scales replicas on CPU and requests on memory',
  },
  parameters: {
    vpaIntervalSeconds: { label: 'VPA period', help: 'How often the VPA samples usage, recommends and updates pods.' },
    vpaMinCpu: {
      label: 'Least CPU recommended',
      help: 'Per pod. The least seen on GKE. The open-source recommender stops at 25m.',
    },
    vpaMinMemory: {
      label: 'Least memory recommended',
      help: 'Per pod. The least seen on GKE. The open-source recommender stops at 250Mi.',
    },
    vpaMargin: { label: 'Safety margin', help: 'What the recommender adds to the usage that it has seen.' },
    vpaMinReplicas: {
      label: 'Default minReplicas',
      help: 'The VPA evicts only when this many pods are alive, unless it sets its own number.',
    },
    vpaEvictionAgeSeconds: {
      label: 'Eviction age',
      help: 'A pod whose requests are inside the bounds is updated only once it is this old.',
    },
    vpaEvictionTolerance: {
      label: 'Eviction tolerance',
      help: "The share of a workload's pods that the VPA may take down at once.",
    },
    vpaUpdateThreshold: {
      label: 'Update threshold',
      help: 'How far from the target a pod inside the bounds must be for an update to be worth it.',
    },
    vpaInPlaceResize: {
      label: 'In-place resize',
      help: 'Whether mode InPlaceOrRecreate can resize a running pod. Without it, the pod is evicted.',
    },
    vpaResizeDeferralSeconds: {
      label: 'Resize patience',
      help: 'How long a resize may wait for room on its node before the pod is evicted instead.',
    },
    vpaRoomWaitSeconds: {
      label: 'Wait for room',
      help: 'How long the VPA waits for a new node before it evicts a pod whose replacement fits nowhere.',
    },
  },
};
