import { knob, type Knob } from '../knob';

const autoscalerHelp = {
  HPA: 'Changes the number of pods to keep a metric near its target.',
  VPA: 'Changes the pods’ requests to fit what they use. The recommender simulated here is the open-source one; GKE’s own is not public.',
  MPA: 'Changes the number of pods by CPU, and their memory request by usage.',
  KEDA: 'KEDA scales to and from zero, and leaves the rest to an HPA of its own.',
};

const hpa = {
  minReplicas: knob('Min replicas', 'Never fewer than this.', 'pods'),
  maxReplicas: knob('Max replicas', 'Never more than this.', 'pods'),
  metrics: knob('Metrics', 'Each proposes a count, and the largest wins. With none, the target is 80% CPU.'),
  metricType: knob('Metric type', 'Where it is measured.'),
  resource: knob('Resource', 'What is measured.'),
  container: knob('Container', 'Only this one counts.'),
  metricName: knob('Metric name', 'Any name reads the load, or a queue worker’s backlog.'),
  objectKind: knob('Object kind', 'What it describes.'),
  objectName: knob('Object name', 'In the same namespace.'),
  targetType: knob('Target type', 'How it is compared.'),
  utilization: knob('Target', 'Usage over requests.', '%'),
  averageValue: knob('Target', 'Such as 250m, 300Mi or 30.', 'per pod'),
  value: knob('Target', 'For all pods together.', 'in all'),
  behavior: 'Behavior: windows and rate limits',
  scaleUp: knob('Scaling up', 'Once any behavior is set, the default is the larger of 100% and 4 pods per 15 s.'),
  scaleDown: knob('Scaling down', 'By default, to the highest count proposed in the last 300 s.'),
  window: knob('Stabilization window', 'The most cautious proposal in it holds.', 's'),
  tolerance: knob('Tolerance', '0.05 is 5% of the target. From Kubernetes 1.35.'),
  selectPolicy: knob('Which limit counts', 'Max allows the largest change; Disabled allows none.'),
  policies: knob('Rate limits', 'The most that may change in one period.'),
  policyType: knob('Counted in'),
  policyValue: knob('At most'),
  policyPeriod: knob('Per', undefined, 's'),
};

const vpa = {
  mode: 'Update mode',
  modes: {
    Off: 'Only recommends.',
    Initial: 'Sizes new pods, and never evicts.',
    Recreate: 'Evicts pods so that they come back resized.',
    Auto: 'The same as Recreate.',
    InPlaceOrRecreate: 'Resizes running pods, and evicts if that fails.',
  },
  minReplicas: knob('Min replicas', 'Evicts only when this many pods are alive. Empty follows the rule set.', 'pods'),
  policies: knob('Container policies', 'What it may change, and within which bounds.'),
  container: knob('Container'),
  all: 'all (*)',
  containerMode: knob('Scaling'),
  resources: knob('Controlled resources'),
  values: knob('Controlled values'),
  minCpu: knob('Min CPU', undefined, 'vCPU'),
  maxCpu: knob('Max CPU', undefined, 'vCPU'),
  minMemory: knob('Min memory', undefined, 'bytes'),
  maxMemory: knob('Max memory', undefined, 'bytes'),
  evictionRequirements: knob('Eviction requirements', 'Evicts only when the target has moved in this direction.'),
  requirementResources: knob('Resources'),
  changeRequirement: knob('Direction'),
};

const mpa = {
  cpuTarget: knob('CPU target', 'Usage over requests. Pods are added above it and removed below it.', '%'),
  memoryBounds: knob('Memory bounds', 'The memory request stays within these, such as 128Mi and 2Gi.'),
};

const keda = {
  polling: knob('Polling interval', 'Between looks at the triggers.', 's'),
  cooldown: knob('Cooldown', 'Idle this long before zero.', 's'),
  triggers: knob('Triggers', 'Each becomes a metric of the HPA that KEDA makes.'),
  triggerType: knob('Trigger type'),
  triggerName: knob('Trigger name'),
  target: (key: string): Knob => knob('Target', `In its settings: ${key}`),
  activation: (key: string): Knob => knob('Active above', `In its settings: ${key}`),
  start: knob('Start', 'Such as 0 9 * * *.'),
  end: knob('End', 'Such as 0 18 * * *.'),
  timezone: knob('Time zone', 'Such as Asia/Tokyo.'),
  allSettings: 'All settings of the trigger',
  metadata: knob('Settings', 'Such as mode or partitionLimitation. Addresses and credentials are not kept.'),
  cached: knob('Use cached metrics', 'The HPA gets the value of the last poll.'),
  pausing: 'Pausing',
  paused: knob('Pause', 'The count stays as it is.'),
  pausedReplicas: knob('Pause at', 'Sets this count, and pauses.', 'pods'),
  pausedScaleIn: knob('Pause scaling in'),
  pausedScaleOut: knob('Pause scaling out'),
  forceActivation: knob('Force activation', 'Counts as an active trigger.'),
  fallback: 'Fallback: when a trigger cannot be read',
  failureThreshold: knob('Failure threshold', 'It begins after more failures in a row than this.'),
  fallbackReplicas: knob('Fallback replicas', 'What the HPA then proposes.', 'pods'),
  fallbackBehavior: knob('Fallback behavior', 'Whether the present count matters.'),
  modifiers: 'Formula: one metric from all triggers',
  formula: knob('Formula', 'Over the names of the triggers, such as (a + b) / 2.'),
  formulaTarget: knob('Target of the formula', 'Replaces the targets of the triggers.'),
  formulaActivation: knob('Formula is active above', 'Replaces their activation values.'),
  state: knob('KEDA', 'It has no HPA running, so the count stays.'),
  stopped: { paused: 'Paused', missingTarget: 'Needs a target', unknownFormula: 'Needs a simpler formula' },
};

export const autoscalerControls = { autoscalerHelp, hpa, vpa, mpa, keda };
