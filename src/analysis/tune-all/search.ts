import { minBy } from 'es-toolkit';
import type { Scenario } from '../../scenario/scenario';
import { applyEdits, mergeEdits, type ChangeKind, type Edit } from './edits';
import { missedGoals, subjectOf, unmetIn } from './goals';
import { machineEdits, poolMaximumEdits, poolSizeEdits, spotEdits } from './pool-edits';
import { newFailures, stressTest, type Stress } from './stress';
import { runWhole, type WholeRun } from './whole-run';
import { capacityEdits, hpaEdits, requestEdits, type Boldness } from './workload-edits';

/** The cluster after some edits. */
export interface State {
  run: WholeRun;
  stress: Stress;
}

export interface Step extends State {
  kinds: ChangeKind[];
  edits: Edit[];
}

export interface Rejection {
  kind: ChangeKind;
  reason: 'goal' | 'stress' | 'cost' | 'conflict' | 'nothing';
  /** What it would have cost a month; null if it could not run. */
  monthlyCost: number | null;
}

export interface Search {
  today: State;
  /** Each builds on those before it. */
  steps: Step[];
  rejected: Rejection[];
  /** From `lastingCpuPeaks`. */
  measuredCpu: ReadonlyMap<string, number>;
  /** Called after each whole run. */
  onRun: () => void;
}

/** A change must save this share of the bill. Less is within the luck of packing. */
const LEAST_SAVING = 0.01;
const CAPACITY_ROUNDS = 4;
const WORKLOAD_ROUNDS = 3;
const MACHINE_RANKS = [0, 1, 2];
const SPOT_SHARES = [0.5, 0.25];

const latest = ({ steps, today }: Search): State => steps.at(-1) ?? today;
const saves = (before: WholeRun, after: WholeRun): boolean =>
  after.monthlyCost < (1 - LEAST_SAVING) * before.monthlyCost;

function runEdited(search: Search, { scenario }: WholeRun, edits: Edit[]): WholeRun | null {
  const edited = applyEdits(scenario, edits);
  const run = edited && runWhole(edited);
  search.onRun();
  return run;
}

/** An app may fail because of what it calls. */
function withCallees({ apps }: Scenario, names: string[]): Set<string> {
  const all = new Set(names);
  for (const app of all) for (const { to } of apps[app]?.calls ?? []) all.add(to);
  return all;
}

/** Adds capacity where expectations fail today, if that meets more of them. */
function addCapacity(search: Search): void {
  const today = search.today.run;
  let [run, edits, best]: [WholeRun, Edit[], { run: WholeRun; edits: Edit[] } | null] = [today, [], null];
  for (let round = 0; round < CAPACITY_ROUNDS; round++) {
    const subjects = unmetIn(run)
      .map(subjectOf)
      .filter(({ measure }) => !/^cost|^nodes/.test(measure));
    if (subjects.length === 0) break;
    const troubled = Object.entries(run.figures.apps)
      .filter(([, { requestsFailed, secondsOverLatencyGoal }]) => requestsFailed + secondsOverLatencyGoal > 0)
      .map(([app]) => app);
    const apps = subjects.flatMap(({ owner }) => (owner === '' ? troubled : [owner]));
    const more = [...capacityEdits(run, withCallees(run.scenario, apps), round), ...poolMaximumEdits(run)];
    if (more.length === 0) continue;
    const next = runEdited(search, run, more);
    if (!next) break;
    [run, edits] = [next, mergeEdits([...edits, ...more])];
    const isBetter = unmetIn(run).length < unmetIn(best?.run ?? today).length;
    if (isBetter && missedGoals(today, today, run).length === 0) best = { run, edits };
  }
  if (best) search.steps.push({ ...best, kinds: ['capacity'], stress: stressTest(best.run) });
  else if (edits.length > 0) search.rejected.push({ kind: 'capacity', reason: 'goal', monthlyCost: run.monthlyCost });
}

/** Edits all apps at once, and then steps back for those that miss a goal or newly fail under a spike or the fit's range. */
function tuneWorkloads(search: Search, kind: ChangeKind, propose: (run: WholeRun, boldness: Boldness) => Edit[]): void {
  const present = latest(search);
  const proposals = [propose(present.run, 'bold'), propose(present.run, 'careful')];
  const raised = search.steps.filter(({ kinds }) => kinds.includes('capacity')).flatMap(({ edits }) => edits);
  const levels = new Map(raised.map(({ name }) => [name, kind === 'hpa' ? proposals.length : 0]));
  let rejection: Rejection | null = null;
  for (let round = 0; round < WORKLOAD_ROUNDS; round++) {
    const edits = proposals.flatMap((all, level) => all.filter(({ name }) => (levels.get(name) ?? 0) === level));
    if (edits.length === 0) break;
    const run = runEdited(search, present.run, edits);
    rejection = { kind, reason: 'conflict', monthlyCost: null };
    if (!run) break;
    const [stress, missed] = [stressTest(run), missedGoals(search.today.run, present.run, run)];
    const harmed = [...missed, ...newFailures(present.stress, stress, ['fit', 'spike'])];
    if (harmed.length === 0 && !saves(run, present.run)) {
      search.steps.push({ kinds: [kind], edits, run, stress });
      return;
    }
    const reason = missed.length > 0 ? 'goal' : harmed.length > 0 ? 'stress' : 'cost';
    rejection = { kind, reason, monthlyCost: run.monthlyCost };
    const [suspects, names] = [withCallees(run.scenario, harmed), [...new Set(edits.map(({ name }) => name))]];
    const blamed = names.filter((name) => suspects.has(name));
    for (const name of blamed.length > 0 ? blamed : names) levels.set(name, (levels.get(name) ?? 0) + 1);
  }
  search.rejected.push(rejection ?? { kind, reason: 'nothing', monthlyCost: null });
}

/** The cheapest of the proposals that meets the goals and costs less than the latest step. */
function cheapestOf(search: Search, kind: ChangeKind, proposals: Edit[][], from = latest(search)): Step | null {
  const present = latest(search).run;
  const tried = proposals
    .filter((edits) => edits.length > 0)
    .map((edits) => ({ edits, run: runEdited(search, from.run, edits) }));
  const ran = tried.flatMap(({ edits, run }) => (run ? [{ edits, run }] : []));
  const cheaper = ran.filter(({ run }) => saves(present, run));
  const sound = cheaper.filter(({ run }) => missedGoals(search.today.run, present, run).length === 0);
  const steps = sound
    .toSorted((a, b) => a.run.monthlyCost - b.run.monthlyCost)
    .map((each) => ({ ...each, kinds: [kind], stress: stressTest(each.run) }));
  const best = steps.find(({ stress }) => newFailures(latest(search).stress, stress).length === 0) ?? steps[0];
  if (best) return best;
  const monthlyCost = minBy(ran, ({ run }) => run.monthlyCost)?.run.monthlyCost ?? null;
  search.rejected.push({
    kind,
    monthlyCost,
    reason: cheaper.length > 0 ? 'goal' : ran.length > 0 ? 'cost' : tried.length > 0 ? 'conflict' : 'nothing',
  });
  return null;
}

function tunePools(search: Search, kind: ChangeKind, propose: (run: WholeRun) => Edit[][]): void {
  const step = cheapestOf(search, kind, propose(latest(search).run));
  if (step) search.steps.push(step);
}

const POOL_KINDS = new Set<ChangeKind>(['pool-size', 'machine-type', 'spot']);

/** The other mode has other pools, so it must beat the changes to these, and then replaces them. */
function tryOtherMode(search: Search): void {
  const kept = search.steps.filter(({ kinds }) => !kinds.some((kind) => POOL_KINDS.has(kind)));
  const from = search.today.run.scenario.cluster.mode ?? 'standard';
  const edit: Edit = { name: '', setting: 'mode', from, to: from === 'standard' ? 'autopilot' : 'standard' };
  const step = cheapestOf(search, 'mode', [[edit]], kept.at(-1) ?? search.today);
  if (!step) return;
  search.steps = [...kept, step];
  search.rejected = search.rejected.filter(({ kind }) => !POOL_KINDS.has(kind));
}

export const STAGES: Record<ChangeKind, (search: Search) => void> = {
  capacity: addCapacity,
  hpa: (search) => tuneWorkloads(search, 'hpa', hpaEdits),
  requests: (search) =>
    tuneWorkloads(search, 'requests', (run, boldness) => requestEdits(run, boldness, search.measuredCpu)),
  'pool-size': (search) => tunePools(search, 'pool-size', (run) => [poolSizeEdits(run)]),
  'machine-type': (search) =>
    tunePools(search, 'machine-type', (run) => MACHINE_RANKS.map((rank) => machineEdits(run, rank))),
  spot: (search) => tunePools(search, 'spot', (run) => SPOT_SHARES.map((share) => spotEdits(run, share))),
  mode: tryOtherMode,
};

/** A step that saves nothing alone, as when the pool is at its minimum, joins the next that does, or else is dropped. */
export function joinIdleSteps(search: Search): void {
  const joined: Step[] = [];
  let idle: Step[] = [];
  for (const step of search.steps) {
    idle.push(step);
    const before = (joined.at(-1) ?? search.today).run;
    const isNeeded = step.kinds.includes('capacity') || unmetIn(step.run).length < unmetIn(before).length;
    if (!isNeeded && !saves(before, step.run)) continue;
    joined.push({ ...step, kinds: idle.flatMap(({ kinds }) => kinds), edits: idle.flatMap(({ edits }) => edits) });
    idle = [];
  }
  search.steps = joined;
  for (const { kinds, run } of idle)
    for (const kind of kinds) search.rejected.push({ kind, reason: 'cost', monthlyCost: run.monthlyCost });
}
