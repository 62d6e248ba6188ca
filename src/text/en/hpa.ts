import { formatNumber, grouped } from '../format';
import { counted, listed, span } from './common';

const replicas = (count: number): string => counted(count, 'replica');
const pods = (count: number): string => counted(count, 'pod');

/** `who` is `HPA` or `MPA`. `metric`, `value` and `target` arrive formatted. */
interface Measured {
  app: string;
  who: string;
  metric: string;
  value: string;
  target: string;
}

export const hpa = {
  metrics: {
    cpu: 'CPU',
    memory: 'memory',
    ofContainer: (resource: string, container: string): string => `${resource} of container ${container}`,
    perPod: (value: string): string => `${value} per pod`,
    unknown: (target: string): string => `<unknown>/${target}`,
  },
  titles: {
    scaled: (app: string, from: number, to: number): string => `${app}: ${formatNumber(from)} → ${replicas(to)}`,
    stays: (app: string, count: number): string => `${app} stays at ${replicas(count)}`,
    stuck: (app: string): string => `${app} cannot be scaled`,
    waiting: (app: string): string => `${app}: no decision yet`,
  },
  sentences: {
    up: ({ app, who, metric, value, target }: Measured, from: number, to: number): string =>
      grouped`The ${who} took ${app} from ${from} to ${replicas(to)}: ${metric} is at ${value}, and the target is ${target}.`,
    down: ({ app, who, metric, value, target }: Measured, from: number, to: number): string =>
      grouped`The ${who} took ${app} from ${from} down to ${replicas(to)}: ${metric} is at ${value}, and the target is ${target}.`,
    byEarlierProposal: (app: string, who: string, from: number, to: number, held: number, at: string): string =>
      grouped`The ${who} took ${app} from ${from} to ${replicas(to)}, following its proposal of ${held} at ${at}, which is still inside its window.`,
    byStartingPods: (
      { app, who, metric, value, target }: Measured,
      from: number,
      to: number,
      warming: number,
    ): string =>
      grouped`The ${who} took ${app} from ${from} to ${replicas(to)}: ${metric} is at ${value} against ${target}, swollen by the start-up CPU of ${pods(warming)} already marked Ready.`,
    onTarget: ({ app, metric, value }: Measured, count: number): string =>
      `${app} stays at ${replicas(count)}: ${metric} is at ${value}, right on its target.`,
    asleep: ({ app, who, metric, value }: Measured): string =>
      `The ${who} keeps ${app} at 0 replicas: ${metric} is at ${value}, and it adds pods when that rises.`,
    inTolerance: ({ app, metric, value, target }: Measured, count: number, tolerance: string): string =>
      `${app} stays at ${replicas(count)}: ${metric} is at ${value}, within the ${tolerance} tolerance around its ${target} target.`,
    roundsUp: ({ app, metric, value, target }: Measured, count: number): string =>
      `${app} stays at ${replicas(count)}: ${metric} is at ${value} against a target of ${target}, which rounds up to that same count.`,
    fewerPods: ({ app, metric, value, target }: Measured, count: number, counted: number): string =>
      grouped`${app} stays at ${replicas(count)}: ${metric} is at ${value} against a target of ${target}, but the formula counts only the ${counted} of them that are serving.`,
    notYetCreated: ({ app, metric, value, target }: Measured, count: number, existing: number): string =>
      grouped`${app} stays at ${replicas(count)}: ${metric} is at ${value} against a target of ${target}, but that is shared among only the ${existing} created so far.`,
    largestWins: ({ app, metric, value, target }: Measured, count: number): string =>
      grouped`${app} stays at ${replicas(count)} because of ${metric}: at ${value} against ${target} it proposes ${count}, and the largest proposal wins.`,
    inDoubt: ({ app, who, metric, value, target }: Measured, count: number, doubtful: number): string =>
      `${app} stays at ${replicas(count)}: ${metric} is at ${value} against ${target}, but the ${who} waits for a usable sample from ${pods(doubtful)}.`,
    held: (app: string, count: number, wanted: number, held: number, at: string, until: string): string =>
      grouped`${app} stays at ${replicas(count)} although ${wanted} would now do: the proposal of ${held} at ${at} holds the count until ${until}.`,
    heldRising: (app: string, count: number, wanted: number, held: number, at: string, until: string): string =>
      grouped`${app} stays at ${replicas(count)} although it now needs ${wanted}: the scale-up window keeps the proposal of ${held} at ${at} until ${until}.`,
    atMax: ({ app, who, metric, value, target }: Measured, count: number, wanted: number): string =>
      grouped`${app} is at the ${who}'s maximum of ${replicas(count)}, although ${metric} at ${value} against ${target} asks for ${wanted}.`,
    atMin: ({ app, who, metric, value, target }: Measured, count: number): string =>
      `${app} is at the ${who}'s minimum of ${replicas(count)}, although ${metric} is at only ${value} against ${target}.`,
    rateLimited: (app: string, who: string, count: number, wanted: number): string =>
      grouped`${app} stays at ${replicas(count)} instead of going to ${wanted}: the ${who}'s behavior allows no such step just now.`,
    belowMin: (app: string, who: string, from: number, to: number): string =>
      grouped`${app} had ${replicas(from)}, under the ${who}'s minimum, so the ${who} first restored ${to} without reading any metric.`,
    aboveMax: (app: string, who: string, from: number, to: number): string =>
      grouped`${app} had ${replicas(from)}, over the ${who}'s maximum, so the ${who} cut it to ${to} without reading any metric.`,
    disabled: (app: string, who: string): string =>
      `${app} has 0 replicas, which switches its ${who} off until someone scales it up.`,
    noTarget: (app: string, who: string, name: string, kind: string): string =>
      `The ${who} ${name} does nothing: there is no ${kind} named ${app} that it can scale.`,
    ambiguous: (app: string, names: readonly string[]): string =>
      `${app} is not scaled: the HPAs ${listed(names)} select the same pods, and so none of them acts.`,
    failed: (app: string, who: string, count: number, cause: string): string =>
      `The ${who} leaves ${app} at ${replicas(count)}: ${cause}.`,
    waiting: (app: string, who: string, at: string): string =>
      `The new ${who} of ${app} takes its first look at ${at}.`,
  },
  failures: {
    'api-error': (metric: string): string => `the metrics API does not answer, so ${metric} is unknown`,
    'no-samples': (metric: string): string => `no pod has reported ${metric} yet`,
    'no-pods': (metric: string): string => `there is no pod to measure ${metric} against`,
    'none-usable': (metric: string): string =>
      `no pod has a usable sample of ${metric}, as all are starting or stopping`,
    'no-such-container': (metric: string): string => `it is to measure ${metric}, but the pods have no such container`,
    'zero-request': (metric: string): string => `the request for ${metric} is 0, so utilization cannot be computed`,
    missingRequest: (metric: string, container: string): string =>
      `container ${container} has no ${metric} request, so utilization cannot be computed for the whole workload`,
  },
  formula: {
    average: (value: string, count: number): string => `${value} on ${pods(count)}`,
    held: (count: number): string => grouped`held at ${count} by its window`,
    limited: (count: number): string => grouped`limited to ${count}`,
  },
  steps: {
    proposes: (metric: string, value: string, target: string, count: number): string =>
      grouped`For ${metric}, ${value} against a target of ${target} proposes ${count}.`,
    unreadable: (reading: string, cause: string): string => `The HPA reads ${reading}: ${cause}.`,
    largestWins: (metric: string, count: number): string =>
      grouped`Each metric proposes a count and the largest wins: ${count}, from ${metric}.`,
    blocksScaleDown: 'While a metric cannot be read, the others may add pods but never remove any.',
    usageOverRequests: 'Utilization is usage divided by requests, so every container of every pod needs a request.',
    insideTolerance: (tolerance: string, low: string, high: string): string =>
      `That is inside the ${tolerance} tolerance, so the formula is not applied: nothing happens between ${low} and ${high}.`,
    outsideTolerance: (ratio: string, tolerance: string): string =>
      `The ratio is ${ratio}, outside the ${tolerance} tolerance, so the formula applies.`,
    setAside: (count: number): string =>
      `Set aside as starting: ${pods(count)}. The CPU of a new pod counts only once the pod is Ready and has one full sample.`,
    pending: (count: number): string => `Set aside as Pending: ${pods(count)}.`,
    missing: (count: number): string => `Without a sample yet: ${pods(count)}.`,
    recountIdle: (value: string, count: number): string =>
      `To be careful on the way up, it takes those as idle. That makes ${value} over ${pods(count)}.`,
    recountBusy: (value: string, count: number): string =>
      `To be careful on the way down, it takes those without a sample as fully busy. That makes ${value} over ${pods(count)}.`,
    reversed: 'The careful figure points the other way, so the count stays.',
    warmingUp: (count: number): string =>
      `Ready but still warming up: ${pods(count)}. The HPA sets a starting pod aside only until it is Ready and has one full sample, so start-up CPU looks like load, and every added pod brings more of it.`,
    fewerAt: (metric: string, value: string, count: number): string =>
      grouped`To propose ${count}, ${metric} would have to fall to ${value}.`,
    flat: (metric: string, floor: string): string =>
      `More replicas cannot lower ${metric} below ${floor}: that much does not depend on the number of pods. The HPA would fill any maximum, and then ask for more.`,
    memoryStays: 'This memory does not follow traffic: each pod keeps it however many pods there are.',
    held: (windowSeconds: number, held: number, at: string): string =>
      grouped`It keeps the highest count that it proposed in the last ${windowSeconds} s: ${held}, proposed at ${at}.`,
    heldRising: (windowSeconds: number, held: number, at: string): string =>
      grouped`It keeps the lowest count that it proposed in the last ${windowSeconds} s: ${held}, proposed at ${at}.`,
    replaysLate: (windowSeconds: number): string =>
      `This is no cooldown: a scale-down replays the fall in load ${span(windowSeconds)} late.`,
    doubling: (limit: number): string =>
      grouped`Rate limit: without a behavior field, one sync may at most double the count, or go to 4. That allows ${limit}.`,
    policyPods: (amount: number, periodSeconds: number, start: number, limit: number): string =>
      grouped`Rate limit: ${pods(amount)} per ${periodSeconds} s, counted from ${start}. That allows ${limit}.`,
    policyPercent: (amount: number, periodSeconds: number, start: number, limit: number): string =>
      grouped`Rate limit: ${amount}% per ${periodSeconds} s, counted from ${start}. That allows ${limit}.`,
    directionDisabled: 'Its behavior disables scaling in this direction.',
    maximum: (count: number): string => grouped`The maximum is ${count}.`,
    minimum: (count: number): string => grouped`The minimum is ${count}.`,
    withinBounds: (count: number, min: number, max: number): string =>
      grouped`${count} is within its bounds, ${min} to ${max}.`,
    overwritten: (from: number, to: number): string =>
      grouped`Since its last sync, something else has set replicas from ${from} to ${to}. The HPA goes on from there.`,
    overlap: (selector: string, others: string, app: string): string =>
      `The selector ${selector} also matches ${others}. The HPA counts every pod that it matches, but scales only ${app}.`,
    podsOf: (count: number, app: string): string => `${pods(count)} of ${app}`,
    podsOfOthers: (count: number): string => `pods of ${counted(count, 'more workload')}`,
    ownTolerance: (up: string, down: string): string =>
      `With its behavior, the tolerance is ${up} above the target and ${down} below it.`,
    toleranceDropped: (version: string): string =>
      `Its behavior sets a tolerance, but Kubernetes ${version} drops that field. It counts from 1.35.`,
    atZero: 'With a minimum of 0, the HPA goes on reading its Object and External metrics while no pod runs.',
    wakesOnlyItsOwn: 'Even with a minimum of 0, it wakes only a workload that it scaled to zero itself.',
    climbsBack: 'From its minimum, the HPA climbs at its rate limit on later syncs.',
    contested: (resources: readonly string[]): string =>
      `A VPA keeps changing the ${listed(resources)} request, which is the denominator of this percentage.`,
    firstSync: 'An HPA first syncs one period after it is created.',
  },
  remedies: {
    raiseMax: (count: number): string => grouped`Raise the maximum to ${count}`,
    roomFirst: 'Find room for the pods that it already wants. Until then, a higher maximum adds none that run',
    raiseRequest: (container: string, metric: string, amount: string): string =>
      `Raise the ${metric} request of container ${container} to ${amount}`,
    raiseRequestAndLimit: (container: string, metric: string, amount: string): string =>
      `Raise the ${metric} request and limit of container ${container} to ${amount}`,
    raiseTarget: (floor: string): string => `Set the target above ${floor}`,
    otherMetric: (metric: string): string => `Stop scaling on ${metric}, and use a metric that falls as pods are added`,
    lowerMin: (count: number): string => grouped`Lower the minimum to ${count}`,
    shortenWindow: (seconds: number): string => `Shorten the window to ${seconds} s`,
    dropMetric: (metric: string): string => `Stop scaling on ${metric}`,
    addRequest: (container: string, metric: string, amount: string): string =>
      `Give ${container} a ${metric} request of ${amount}`,
    readyAfterWarmup: (seconds: number): string => `Mark pods Ready only after ${seconds} s, when they are warm`,
    scaleUp: (count: number): string => `Scale it to ${replicas(count)}`,
    deleteHpa: (name: string): string => `Delete the HPA ${name}`,
    restoreMetrics: 'End the metrics outage',
    lowerTarget: 'Lower the target, so that it reacts sooner',
    loosenRate: 'Allow larger steps in its behavior, or raise the minimum ahead of a known peak',
    ownSelector: (app: string): string =>
      `Add a label to the selector and the pods of ${app} that no other pod has. A selector cannot be edited, so delete ${app} and create it again`,
    fixTarget: 'Point scaleTargetRef at a Deployment, StatefulSet or Rollout in the same namespace',
  },
  keda: {
    woke: (app: string, to: number): string => `KEDA woke ${app} to ${replicas(to)}: a trigger has become active.`,
    active: (app: string): string => `A trigger of ${app} is active, so KEDA leaves the count to its HPA.`,
    cooling: (app: string, until: string): string =>
      `No trigger of ${app} is active, and KEDA will put it to sleep at ${until} if that lasts.`,
    slept: (app: string, to: number): string => `KEDA took ${app} down to ${replicas(to)}: no trigger is active.`,
    idle: (app: string, count: number): string => `KEDA keeps ${app} at ${replicas(count)} until a trigger is active.`,
    trigger: (name: string, value: string, activation: string): string =>
      `Trigger ${name} reads ${value}, and is active above ${activation}.`,
    raised: (app: string, to: number): string => `KEDA raised ${app} to its minimum of ${replicas(to)}.`,
    held: (app: string, count: number, isOut: boolean): string =>
      `${app} stays at ${replicas(count)}: an annotation on its ScaledObject has paused scaling ${isOut ? 'out' : 'in'}.`,
    paused: (app: string, count: number): string => `KEDA is paused, and holds ${app} at ${replicas(count)}.`,
    pausedAsItIs: 'With the annotation paused, KEDA stops polling and deletes its HPA, so the count stays.',
    pausedAt: (count: number): string =>
      grouped`With the annotation paused-replicas, KEDA stops polling, deletes its HPA and sets the count to ${count}.`,
    forced: 'The annotation force-activation counts as an active trigger.',
    resume: 'Resume autoscaling',
    failed: (app: string): string => `KEDA has no value for a metric of ${app}, so it removes no pods.`,
    unreadable: (name: string): string => `The source of trigger ${name} does not answer.`,
    noFallback: 'The ScaledObject has no fallback, which would name a count for such an outage.',
    fallsBackAfter: (failures: number): string =>
      `Its fallback begins after more than ${counted(failures, 'failure')} in a row.`,
    fallback: (app: string, count: number): string =>
      `KEDA cannot read a trigger of ${app}, and falls back to ${replicas(count)}.`,
    standIn: (failures: number, count: number): string =>
      grouped`After ${counted(failures, 'failure')} in a row, KEDA reports a value that makes the HPA propose ${count}. Its windows and limits still apply.`,
    missingTarget: (app: string, name: string, type: string): string =>
      `${app} is not scaled: the target of its ${type} trigger ${name} is not known.`,
    unknownFormula: (app: string): string =>
      `${app} is not scaled: Scalescope cannot evaluate its formula, though KEDA may.`,
    rewriteFormula:
      'Rewrite the formula in the KEDA form to give a number, with trigger names, arithmetic, comparisons, if and else, and functions such as max',
    giveTarget: (name: string, key: string): string =>
      `Enter the target of trigger ${name} in the KEDA form, or as ${key} in the trigger's metadata`,
    reads: (name: string, value: string): string => `Trigger ${name} reads ${value}.`,
    formula: (formula: string, value: string, activation: string): string =>
      `The formula ${formula} gives ${value}, and is active above ${activation}. Its target replaces those of the triggers.`,
    noNumber: (formula: string): string => `The formula ${formula} gives no number, as after a division by zero.`,
    capped: (name: string, lag: string, partitions: number, value: string): string =>
      `Trigger ${name} has a lag of ${lag}, but reports ${value}: the target for each of its ${counted(partitions, 'partition')}.`,
    atPartitions: (app: string, count: number, partitions: number): string =>
      `${app} stays at ${replicas(count)} although it is behind: it reads ${counted(partitions, 'partition')}, and further pods would sit idle.`,
    cooldown: (seconds: number): string => `The cooldown is ${span(seconds)} from when a trigger was last active.`,
  },
  parameters: {
    hpaSyncSeconds: { label: 'HPA sync period', help: 'How often each HPA reads its metrics and decides.' },
    hpaTolerance: { label: 'HPA tolerance', help: 'How far a metric may be from its target before the HPA reacts.' },
    hpaDownscaleWindowSeconds: {
      label: 'Scale-down window',
      help: 'How long the highest proposal holds the count, unless the HPA sets its own window.',
    },
    hpaCpuInitializationSeconds: {
      label: 'CPU initialization period',
      help: 'For this long, the CPU of a new pod counts only once it is Ready and has a full sample.',
    },
    hpaInitialReadinessSeconds: {
      label: 'Initial readiness delay',
      help: 'A pod that has been unready since this soon after its start is taken never to have been ready.',
    },
  },
};
