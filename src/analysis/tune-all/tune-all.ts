import { omit } from 'es-toolkit';
import { withDefaultSettings } from '../../scenario/cluster-spec';
import type { Expectation } from '../../scenario/expectation';
import { playedThrough } from '../../scenario/lesson/script';
import type { Scenario } from '../../scenario/scenario';
import { withSettingsFromStart } from '../from-start';
import type { OnProgress } from '../watch';
import { poolsOf } from '../tune/candidate';
import { CHANGE_KINDS, zonesOf, type ChangeKind, type Edit } from './edits';
import { evidenceOf, lastingCpuPeaks, type Evidence } from './evidence';
import { unmetIn } from './goals';
import { withScaledSizes } from './pool-edits';
import { joinIdleSteps, STAGES, type Rejection, type Search, type State, type Step } from './search';
import { newFailures, stressTest, type Stress } from './stress';
import { runWhole } from './whole-run';

export type Risk = 'low' | 'medium' | 'high';

export interface RankedChange {
  /** Its place in the order of application, from 1. Its saving and tests include the steps before it. */
  step: number;
  kinds: ChangeKind[];
  edits: Edit[];
  monthlySaving: number;
  risk: Risk;
  stress: Stress;
}

export interface ClusterTuning {
  monthlyCost: { before: number; after: number };
  /** The largest saving first. */
  changes: RankedChange[];
  rejected: Rejection[];
  stressToday: Stress;
  /** The expectations that fail even with the changes. */
  unmet: Expectation[];
  /** The apps whose usage is partly assumed. */
  unmeasured: string[];
  /** Then no setting survives a lost zone. */
  hasOneZone: boolean;
  /** Today's pools that no input described. */
  assumedPools: string[];
  evidence: Evidence[];
  /** What the changes are made to. */
  today: Scenario;
  scenario: Scenario;
}

const REPLACES_NODES = new Set<ChangeKind>(['machine-type', 'spot', 'mode']);

function riskOf({ kinds, stress }: Step, previous: State, today: State): Risk {
  if (newFailures(previous.stress, stress).length > 0) return 'high';
  const inheritsFailure = newFailures(today.stress, stress).length > 0;
  return inheritsFailure || kinds.some((kind) => REPLACES_NODES.has(kind)) ? 'medium' : 'low';
}

function zonesIn(scenario: Scenario): Set<string> {
  const { mode, zones, autoProvisioning, autoProvisioningZones = zones } = withDefaultSettings(scenario.cluster);
  if (mode === 'autopilot') return new Set(zones);
  return new Set([
    ...poolsOf(scenario).flatMap((pool) => zonesOf(scenario, pool)),
    ...(autoProvisioning ? autoProvisioningZones : []),
  ]);
}

/** Tunes every workload and pool, one kind of change after another. Each step is checked by a run of the whole scenario. */
export function tuneAll(given: Scenario, skipped: readonly ChangeKind[] = [], onProgress?: OnProgress): ClusterTuning {
  const start = withSettingsFromStart(omit(playedThrough(given), ['lesson', 'challenge']));
  const scenario = omit(start, ['measured']);
  const kinds = CHANGE_KINDS.filter((kind) => !skipped.includes(kind));
  const run = runWhole(scenario);
  let [stage, runs] = [0, 0];
  const report = (): void => onProgress?.((1 + stage + runs / (runs + 1)) / (kinds.length + 1));
  const onRun = (): void => {
    runs++;
    report();
  };
  const search: Search = {
    today: { run, stress: stressTest(run) },
    steps: [],
    rejected: [],
    measuredCpu: lastingCpuPeaks(start),
    onRun,
  };
  for (const kind of kinds) {
    report();
    STAGES[kind](search);
    [stage, runs] = [stage + 1, 0];
  }
  joinIdleSteps(search);

  const { today, steps, rejected } = search;
  const changes = steps.map((step, index): RankedChange => {
    const previous = steps[index - 1] ?? today;
    return {
      step: index + 1,
      kinds: step.kinds,
      edits: withScaledSizes(step.edits, previous.run.scenario, step.run.scenario),
      monthlySaving: previous.run.monthlyCost - step.run.monthlyCost,
      risk: riskOf(step, previous, today),
      stress: step.stress,
    };
  });
  const last = (steps.at(-1) ?? today).run;
  return {
    monthlyCost: { before: run.monthlyCost, after: last.monthlyCost },
    changes: changes.toSorted((a, b) => b.monthlySaving - a.monthlySaving),
    rejected,
    stressToday: today.stress,
    unmet: unmetIn(last),
    unmeasured: Object.entries(run.figures.apps).flatMap(([app, { assumed }]) => (assumed.length > 0 ? [app] : [])),
    hasOneZone: zonesIn(last.scenario).size === 1,
    assumedPools: poolsOf(start).flatMap(({ name, assumed }) => (assumed || !start.cluster.nodePools ? name : [])),
    evidence: evidenceOf(start),
    today: start,
    scenario: last.scenario,
  };
}
