import { knob } from '../knob';

const placement = {
  requiredNodes: knob('Required nodes', 'Pods run only on a node that matches one of these terms.'),
  preferredNodes: knob('Preferred nodes', 'Matching nodes score higher, but any node will do.'),
  nodeSelector: knob('Node selector', 'The short form: a node must have all of these labels.'),
  conditions: knob('Conditions', 'All of them must hold.'),
  label: knob('Label'),
  operator: knob('Operator'),
  values: knob('Values', undefined, 'with commas'),
  weight: knob('Weight', 'How much this preference counts.', '1 to 100'),
  require: (label: string): string => `Require ${label}`,
  tolerate: (taint: string): string => `Tolerate ${taint}`,
  tolerations: knob('Tolerations', 'They let pods onto tainted nodes. To keep pods there, add a node affinity too.'),
  taintKey: knob('Taint key'),
  taintValue: knob('Taint value'),
  effect: knob('Effect'),
  anyEffect: 'any',
  tolerationSeconds: knob('Stay for', 'Then the pod is evicted. Empty means for good.', 's'),
  spread: knob('Topology spread', 'Keeps the pods even across zones or nodes.'),
  topologyKey: knob('Topology key', 'Nodes with the same value of this label are one domain.'),
  maxSkew: knob('Max skew', 'Largest difference between domains.', 'pods'),
  whenUnsatisfiable: knob('If it cannot be met', 'Stay Pending, or run anyway.'),
  minDomains: knob('Min domains', 'Counts domains that have no node yet.', 'count'),
  matchLabelKeys: knob('Match label keys', 'Count only pods that share these.'),
  affinityPolicy: knob('Node affinity policy', 'Whether to skip nodes it cannot use.'),
  taintsPolicy: knob('Node taints policy', 'Whether to skip tainted nodes.'),
  podLabels: knob('Pods with these labels', 'The pods that this rule is about.'),
  namespaces: knob('Namespaces', 'Where to look for those pods. Empty means its own.'),
  requiredApart: knob('Required anti-affinity', 'Never in the same domain as these pods.'),
  preferredApart: knob('Preferred anti-affinity', 'Away from these pods if possible.'),
  requiredTogether: knob('Required pod affinity', 'Only in a domain that has these pods.'),
  preferredTogether: knob('Preferred pod affinity', 'Near these pods if possible.'),
};

const marks = {
  taint: {
    label: '+ Taint',
    help: 'A taint keeps away every pod that does not tolerate it.',
    title: (name: string): string => `Taint ${name}`,
  },
  label: {
    label: '+ Label',
    help: 'Pods can ask for a label through node affinity or a node selector.',
    title: (name: string): string => `Label ${name}`,
  },
  key: knob('Key', 'Such as team.'),
  value: knob('Value', 'Such as shop.'),
  effect: knob('Effect', 'NoExecute also evicts.'),
};

const policy = {
  title: 'Policies',
  add: 'Add a policy',
  kinds: {
    PodDisruptionBudget: 'Limits how many pods the autoscalers and drains may evict at once.',
    LimitRange: 'Default, smallest and largest resources for the pods of a namespace.',
    ResourceQuota: 'Caps the total resources of a namespace.',
    PriorityClass: 'A named priority that pods can use.',
  },
  shortKinds: {
    PodDisruptionBudget: 'Disruption budget',
    LimitRange: 'Limit range',
    ResourceQuota: 'Quota',
    PriorityClass: 'Priority class',
  },
  orphan: (kind: string, app: string): string => `A ${kind} points at ${app}, which is not here.`,
  minAvailable: knob('Min available', 'Must stay Ready. Percentages round up.', 'pods or %'),
  maxUnavailable: knob('Max unavailable', 'Use only one of the two.', 'pods or %'),
  unhealthyPods: knob('Evicting unready pods', 'With AlwaysAllow, a crashing pod cannot hold up a drain.'),
  ranges: knob('Ranges', 'New pods outside them are refused, and the VPA stays inside them.'),
  rangeType: knob('Applies to each'),
  range: {
    cpu: {
      min: knob('Min CPU', undefined, 'vCPU'),
      max: knob('Max CPU', undefined, 'vCPU'),
      defaultRequest: knob('Default CPU request'),
      default: knob('Default CPU limit'),
    },
    memory: {
      min: knob('Min memory', undefined, 'bytes'),
      max: knob('Max memory', undefined, 'bytes'),
      defaultRequest: knob('Default memory request'),
      default: knob('Default memory limit'),
    },
  },
  quota: {
    'requests.cpu': knob('CPU requests', 'In all, such as 8.', 'vCPU'),
    'requests.memory': knob('Memory requests', 'In all, such as 16Gi.', 'bytes'),
    'limits.cpu': knob('CPU limits', 'In all.', 'vCPU'),
    'limits.memory': knob('Memory limits', 'In all.', 'bytes'),
    pods: knob('Pods', 'In all.', 'count'),
  },
  globalDefault: knob('Default for the cluster', 'Used by every pod that names no class.'),
};

export const placementControls = { placement, marks, policy };
