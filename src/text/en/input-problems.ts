import { LIMITS } from '../../kube/schema/limits';
import type { Expected, ProblemCode, ProblemValues, Rule } from '../../kube/schema/problem';
import { formatNumber } from '../format';
import { listed } from './common';
import { limits } from './input-limits';

const either = (items: readonly string[]): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} or ${items.at(-1)}`;

export const didYouMean = (suggestion: string | null): string => (suggestion ? ` Did you mean ${suggestion}?` : '');

const expectations: Record<Expected, string> = {
  text: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  list: 'a list',
  fields: 'a map of fields',
  quantity: 'a quantity (a number with an optional suffix such as m, Mi or Gi)',
  duration: 'a duration such as 90s, 1h30m or 14d',
  wholeSeconds: 'a whole number of seconds',
  share: 'a share from 0% to 100%, such as 5%',
  load: 'a load (requests per second as a number, or wave, daily or points)',
  metric: 'a metric (load, loadPerPod, backlog, latency, inFlight, or values as a number, wave, daily or points)',
  point: 'a pair of time and rate, such as [5m, 100]',
  nodeCount: 'a number of nodes per zone, or a map from zone to number',
  countOrPercent: 'a whole number or a whole percentage such as 25%',
  name: 'a valid name (lower-case letters, digits, "-" and ".", with a letter or digit at each end)',
  shortName: 'a valid name (up to 63 lower-case letters, digits and "-", with a letter or digit at each end)',
  qualifiedName: 'a lower-case name such as web, or shop/web outside the default namespace',
  labelKey: 'a valid key (up to 63 letters, digits, "-", "_" and ".", after an optional prefix such as example.com/)',
  labelValue: 'a valid value (up to 63 letters, digits, "-", "_" and ".", with a letter or digit at each end)',
  resourceName: 'a resource (cpu, memory, ephemeral-storage, or a full name such as nvidia.com/gpu)',
  metricName: 'a valid name (not empty, and without "/" or "%")',
  groupVersion: 'an API group and version such as apps/v1',
  timeZone: 'an IANA time zone such as Asia/Tokyo or Etc/UTC',
  version: 'a Kubernetes version such as 1.34 or 1.34.1-gke.100',
  partitions: 'a list of partitions such as 1,2,10-20',
  replicaCount: `a number of replicas from 0 to ${formatNumber(LIMITS.replicas)}`,
  timestamp: 'a date and time such as 2026-03-16T09:00:00Z or 2026-03-16T09:00:00+09:00',
  schedule: 'a cron schedule of five fields, such as "*/30 * * * *"',
};

const rules: Record<Rule, string> = {
  selectorMismatch: 'The selector does not match these labels, so the workload would not find its own pods.',
  workloadRefAbsent: 'This object holds the pod template, but is not in the input. Import the two together.',
  deadlineWithinMinReady: 'This must be greater than minReadySeconds, which is 0 by default.',
  rollingUpdateWithRecreate: 'This cannot be set when the strategy is Recreate.',
  rollingUpdateWithOnDelete: 'This cannot be set when the strategy is OnDelete.',
  surgeAndUnavailable: 'A DaemonSet with a maxSurge needs this to be 0. It is 1 by default.',
  noSurgeAndNoUnavailable: 'This cannot be 0 when maxSurge is 0: no pod could ever be replaced.',
  failurePolicyNeedsNever: 'A pod failure policy needs restartPolicy: Never.',
  failurePolicyWaits: 'This must be Failed when there is a pod failure policy.',
  exitCodeZero: 'Exit code 0 is a success, so the operator In cannot list it.',
  valuesNeeded: 'The operators In and NotIn need at least one value.',
  valuesForbidden: 'The operators Exists and DoesNotExist take no values.',
  oneIntegerNeeded: 'The operators Gt and Lt need exactly one value.',
  existsWithValue: 'The operator Exists takes no value. Remove the value, or use Equal.',
  existsNeeded: 'A toleration without a key needs the operator Exists.',
  secondsWithoutNoExecute: 'tolerationSeconds needs the effect NoExecute.',
  minDomainsWhenSoft: 'This needs whenUnsatisfiable: DoNotSchedule.',
  limitMustEqualRequest: 'This resource cannot be over-committed, so it needs a limit equal to its request.',
  notNegative: 'This cannot be negative.',
  positive: 'This must be more than zero.',
  atMostAll: 'This cannot be more than 100%.',
  zeroNeedsVersion:
    'An HPA can scale to zero only from Kubernetes 1.37. Use at least 1, or set a later cluster.kubernetesVersion.',
  zeroNeedsMetric: 'To scale to zero, an HPA needs an Object or External metric: no other can be read without a pod.',
  pointsInOrder: 'This point is earlier than the one before it. List points in time order.',
  repeatNeedsLength: 'To repeat, the last point must be at 1s or later.',
  stepsInOrder: 'This must be later than the moment at which the step begins.',
  withinDuration: 'This lies after the end of the scenario. Make spec.duration longer.',
  noUpgradeRoom: 'maxSurge and maxUnavailable cannot both be 0: no node could ever be replaced.',
  soaksTooLong: 'GKE allows at most 7 days of soaking.',
  needsSpot: 'This needs spot: true.',
  alsoInPoolConfig: 'nodePoolConfig sets this key too. Keep it in one place.',
  needsBlueGreen: 'This needs strategy: BLUE_GREEN.',
  autopilotNodes: 'On Autopilot, GKE makes and configures the nodes. Select them from the pods, or use mode: standard.',
  autopilotSetting:
    'Autopilot always has auto-provisioning without limits, and the optimize-utilization profile. Remove this, or use mode: standard.',
  threePerScore: 'At most three priorities may have the same score.',
  autopilotClass: 'A class with autopilot.enabled always creates its own pools.',
  reservedClassName: 'The name of a ComputeClass cannot begin with gke or autopilot.',
  cannotRename: 'A patch cannot rename or move an object.',
};

const hint = (suggestion: string | null, lead: string, names: string[]): string =>
  suggestion || names.length === 0 ? didYouMean(suggestion) : ` ${lead} ${either(names)}.`;

export const problems: { [Code in ProblemCode]: (values: ProblemValues[Code]) => string } = {
  required: () => 'This is required.',
  empty: () => 'This cannot be empty.',
  'unknown-field': ({ suggestion, known }) => `There is no such field here.${hint(suggestion, 'Use', known)}`,
  'unknown-value': ({ found, suggestion, choices }) => `${found} is not known here.${hint(suggestion, 'Use', choices)}`,
  malformed: ({ found, expected, suggestions }) =>
    `${found} is not ${expectations[expected]}.${didYouMean(either(suggestions))}`,
  'too-small': ({ found, min }) => `${found} is too small: the least is ${min}.`,
  'too-large': ({ found, max }) => `${found} is too large: the most is ${max}.`,
  'over-limit': ({ limit }) => `This is past ${limits[limit]}.`,
  duplicate: ({ found }) => `${found} appears twice.`,
  'min-above-max': ({ min, max }) => `The minimum ${min} is above the maximum ${max}.`,
  'request-above-limit': ({ request, limit }) => `The request ${request} is above the limit ${limit}.`,
  'one-needed': ({ fields }) => `This needs ${either(fields)}.`,
  'only-one': ({ fields }) => `Only one of ${listed(fields)} can be set.`,
  'gpu-mismatch': ({ gpu, machineType, family, maxVcpu }) =>
    maxVcpu === null
      ? `${machineType} cannot have ${gpu}, which comes with ${family} machines.`
      : `${machineType} is too large: this many ${gpu} allow at most ${maxVcpu} vCPUs.`,
  'custom-machine': ({ maxVcpu, minMiB, maxMiB }) =>
    `A custom type of this family has at most ${maxVcpu} vCPUs, and ${minMiB} to ${maxMiB} MiB for each.`,
  'not-served': ({ found, current }) => `Current clusters no longer serve ${found}. Use ${current}.`,
  'unknown-target': ({ name, suggestion }) =>
    `No workload or backend is named ${name}.${didYouMean(suggestion) || ' Add its manifest, or list it under backends.'}`,
  'call-cycle': ({ path }) => `These calls form a cycle: ${path.join(' → ')}. Remove one of them.`,
  'app-and-backend': ({ name }) => `${name} names both an app and a backend, so a call to it could mean either.`,
  rule: ({ rule }) => rules[rule],
};
