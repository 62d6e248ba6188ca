import type { Goal, GoalPart } from '../../analysis/goal';
import type { BadValue, Knob as TuningKnob, ValueKind } from '../../analysis/tune/knobs';
import type { TuningProgress } from '../../analysis/tune/search';
import type { UsagePart } from '../../scenario/assumed-usage';
import { formatLatency, formatNumber } from '../format';
import { knob, type Knob } from '../knob';
import { usageParts } from './analysis';
import { counted, listed, span } from './common';

const EXPECTED: Record<ValueKind, string> = {
  count: 'a whole number, 0 or more',
  positiveCount: 'a whole number above 0',
  quantity: 'a quantity above 0, such as 50 or 500m',
  cpu: 'an amount of CPU, such as 500m or 2',
  memory: 'an amount of memory, such as 512Mi',
  window: 'a length of up to 1h, such as 5m',
  machine: 'a known machine type',
  profile: 'balanced or optimize-utilization',
};

const STAGES: Record<TuningProgress['stage'], string> = {
  grid: 'Running candidates',
  seeds: 'Rechecking the best on other seeds',
  assumptions: 'Testing the assumptions',
};

export const tune = {
  nothingToTune: 'There is no Deployment or StatefulSet to tune. Add or import one first.',
  goal: 'Goal',
  vary: 'What may vary',
  app: knob('Workload'),
  knobs: {
    target: knob('HPA target', 'Of its first metric. Lower leaves more headroom.'),
    'min-replicas': knob('Min replicas', 'Pods that are there before a spike.'),
    'max-replicas': knob('Max replicas', 'The most that the HPA may ask for.'),
    'scale-up-percent': knob('Scale-up step', 'How much the count may grow in one period.'),
    'scale-down-window': knob('Scale-down window', 'How long the HPA waits before it removes pods.'),
    replicas: knob('Replicas', 'This workload has no HPA.'),
    'cpu-request': knob('CPU request', 'Of the serving container. A lower limit rises to match.'),
    'memory-request': knob('Memory request', 'Of the serving container. A lower limit rises to match.'),
    'spare-pods': knob('Spare pods', 'Placeholders that hold room, so that new pods need not wait for a node.'),
    'machine-type': knob('Machine type', 'The pool’s size and limits keep their vCPUs.'),
    'min-nodes': knob('Min nodes', 'Per zone.'),
    profile: knob('Profile', 'How eagerly nodes are packed and removed.'),
  } satisfies Record<TuningKnob, Knob>,
  now: (value: string): string => `now ${value}`,
  valuesOf: (label: string): string => `${label}: values to try`,
  badValue: ({ value, expected, meant }: BadValue): string =>
    value === ''
      ? 'Give at least one value. Separate values with commas.'
      : `"${value}" is not ${EXPECTED[expected]}.${meant ? ` Did you mean ${meant}?` : ''}`,
  chooseOne: 'Choose at least one thing to vary.',
  size: (tried: number, combinations: number): string =>
    tried < combinations
      ? `${formatNumber(tried)} of ${formatNumber(combinations)} combinations`
      : counted(combinations, 'combination'),
  start: 'Find the best settings',
  intro: {
    title: 'What is the cheapest way to meet your goal?',
    body: 'Tune runs this scenario once for each combination of the values you allow, on the same traffic, and rechecks the best on other seeds. Each candidate starts as if its settings had long been in force.',
  },
  progress: ({ stage, done, total }: TuningProgress): string => `${STAGES[stage]}: ${done} of ${total}`,
  fromStart: 'In all of these, Now included, your own changes count from 0:00.',
  stale: 'These results are for the scenario as it was when you tuned it.',
  describeGoal: ({ servedPercent, latencyP95Ms, longestWaitSeconds }: Goal): string =>
    `${servedPercent}% served, p95 within ${formatLatency(latencyP95Ms)}, no wait over ${span(longestWaitSeconds)}`,
  verdicts: {
    keep: 'The present settings are already the cheapest that meet the goal.',
    sameCost: 'The best candidate meets the goal at about today’s cost.',
    cheaper: (percent: string): string => `The best candidate meets the goal and costs ${percent} less over this run.`,
    dearer: (percent: string): string => `The cheapest way to meet the goal costs ${percent} more over this run.`,
    dearerAtEnd: (percent: string): string => `It ends at ${percent} more an hour.`,
    unsteady: 'Nothing meets the goal reliably: the best candidates missed it on other seeds.',
    none: 'Nothing meets the goal.',
    unmeasured: (parts: UsagePart[]): string =>
      `This is only an illustration: the workload’s ${usageParts(parts)} ${parts.length > 1 ? 'are' : 'is'} assumed, not measured.`,
  },
  tally: (goal: string, meeting: number, tried: number): string =>
    `${meeting} of ${counted(tried, 'candidate')} met the goal for every app: ${goal}.`,
  noRequests: 'The run has no requests, so only waiting was judged.',
  widen: 'Let more vary, try other values, or ease the goal.',
  skipped: (count: number): string =>
    `Left out: ${counted(count, 'combination')} that a cluster would refuse, such as a minimum above the maximum.`,
  views: { label: 'Show the results as', plot: 'Plot', table: 'Table' },
  plot: {
    label: 'Cost against requests served, one point for each candidate',
    cost: 'Cost of the run',
    served: 'Requests served',
    goal: 'goal',
    meets: 'meets the goal',
    misses: 'misses it',
    frontier: 'best trade-offs',
  },
  roles: { present: 'Now', recommended: 'Best', nearest: 'Nearest miss', frontier: 'Trade-off', other: 'Candidate' },
  onlyTradeOffs: knob('Best trade-offs only'),
  columns: { changes: 'Changes', goal: 'Goal' },
  noChanges: 'The present settings',
  met: 'met',
  missed: (parts: GoalPart[], apps: string | null): string =>
    `missed: ${listed(parts.map((part) => ({ servedPercent: 'served', latencyP95Ms: 'latency', longestWaitSeconds: 'wait' })[part]))}${apps ? ` (${apps})` : ''}`,
  seeds: (met: number, seeds: number): string => `met on ${met} of ${seeds} seeds`,
  open: 'Open as a run',
  opened: 'This is the candidate. Press Compare to return to the results.',
  compare: 'Compare with now',
  export: 'Export changes',
  assumptions: {
    title: 'What this answer rests on',
    help: 'These parameters are our own estimates, not recorded or documented.',
    tested: 'The best candidate was run again with each one changed.',
    behavior:
      'It also rests on the load, CPU per request and start-up time that the scenario gives each app, and on list prices.',
    holds: (values: string[]): string => `holds at ${listed(values)}`,
    breaks: (values: string[]): string => `misses the goal at ${listed(values)}`,
    summary: (fragile: number, all: number): string =>
      `${counted(all, 'assumed parameter')}${fragile > 0 ? `, of which ${fragile} could change it` : ''}`,
    line: (label: string, value: string, test: string | null): string =>
      `${label}: ${value}${test ? ` (${test})` : ''}`,
    on: 'on',
    off: 'off',
  },
};
