import type { Bottleneck } from '../../engine/traffic/bottleneck';
import { toMilli } from '../../kube/quantity';
import { isUsageGiven, type UsagePart } from '../../scenario/assumed-usage';
import type { Scenario } from '../../scenario/scenario';
import type { Figures } from '../figures';
import { meetsGoal, type Goal } from '../goal';
import { assumptionsOf, type Assumption } from './assumptions';
import { applyChoice, type Study } from './candidate';
import { bestTradeOffs, byCost, distanceToGoal } from './frontier';
import { gridSize, listChoices } from './grid';
import type { Axis, Choice } from './knobs';
import type { Trial, TunableApp } from './trials';

export interface Plan {
  study: Study;
  goal: Goal;
  axes: Axis[];
  /** Each knob's present value. */
  current: Choice;
  maxCandidates: number;
}

export function planFor(
  scenario: Scenario,
  { app, pool, offers }: TunableApp,
  options: Omit<Plan, 'study' | 'current'>,
): Plan {
  const current = Object.fromEntries(offers.map((offer) => [offer.knob, offer.current]));
  return { ...options, study: { scenario, app, pool }, current };
}

export interface Point {
  /** The current settings have id 0. */
  id: number;
  /** Only what differs from the present settings. */
  choice: Choice;
  /** Measured with the scenario's own seed. */
  figures: Figures;
  /** Figures with other seeds. Only the best candidates have any. */
  rechecks: Figures[];
}

export interface TestedAssumption extends Assumption {
  /** The alternatives with which the recommended candidate misses the goal. */
  breaksAt: Assumption['alternatives'];
}

export interface Tuning {
  points: Point[];
  /** The ids of the best trade-offs, cheapest first. */
  frontier: number[];
  /** The cheapest that met the goal on every seed. */
  recommended: number | null;
  /** The candidate to show first: the recommended one, or else the nearest miss. */
  best: number;
  combinations: number;
  /** Candidates whose settings conflict. */
  skipped: number;
  assumptions: TestedAssumption[];
  /** Missing inputs about the tuned app that affect the result. With any, the result is only illustrative. */
  unmeasured: UsagePart[];
  /** Present if no candidate meets the goal, and the best one has a bottleneck that more pods cannot ease. */
  blocked?: { app: string; by: Bottleneck };
}

export interface TuningProgress {
  stage: 'grid' | 'seeds' | 'assumptions';
  done: number;
  total: number;
}

/** Runs trials, with any degree of concurrency. */
export type TrialRunner = (trial: Trial) => Promise<Figures | null>;
type BatchRunner = (stage: TuningProgress['stage'], trials: Trial[]) => Promise<(Figures | null)[]>;

const OTHER_SEEDS = 4;
const RECHECKED_AT_ONCE = 4;
const MAX_RECHECKED = 24;

export const holdsOnEverySeed = ({ figures, rechecks }: Point, goal: Goal): boolean =>
  [figures, ...rechecks].every((run) => meetsGoal(run, goal));

function changesOf(choice: Choice, current: Choice): Choice {
  const standing = new Map(Object.entries(current));
  return Object.fromEntries(Object.entries(choice).filter(([knob, value]) => value !== standing.get(knob)));
}

const sizeOf = ({ choice }: Point): number => Object.keys(choice).length;

interface Grid {
  /** Fewest changes first. Sorting is stable, so that order also breaks ties. */
  points: Point[];
  tried: Set<string>;
  /** Runs the choices that have not been run yet; false if there were none. */
  add(choices: Choice[]): Promise<boolean>;
}

function createGrid(run: BatchRunner): Grid {
  const points: Point[] = [];
  const tried = new Set<string>();
  const add = async (choices: Choice[]): Promise<boolean> => {
    const fresh = choices.filter((choice) => tried.size < tried.add(JSON.stringify(choice)).size);
    const results = await run(
      'grid',
      fresh.map((choice) => ({ choice })),
    );
    for (const choice of fresh) {
      const figures = results.shift();
      if (figures) points.push({ id: points.length, choice, figures, rechecks: [] });
    }
    points.sort((a, b) => sizeOf(a) - sizeOf(b));
    return fresh.length > 0;
  };
  return { points, tried, add };
}

/** The cheapest that meets the goal, or else the nearest miss. */
const leaderOf = (points: Point[], goal: Goal): Point | undefined =>
  points.toSorted((a, b) => distanceToGoal(a, goal) - distanceToGoal(b, goal) || byCost(a, b))[0];

/** A lower target adds pods too. */
function addsPods(choice: Choice, current: Choice): boolean {
  const growth = (knob: keyof Choice): number => {
    const [after = 0, before = 0] = [choice[knob] ?? current[knob], current[knob]].map((value = '0') =>
      toMilli(value.replace('%', '')),
    );
    return after - before;
  };
  return (
    growth('target') < 0 ||
    (['replicas', 'min-replicas', 'max-replicas', 'spare-pods'] as const).some((knob) => growth(knob) > 0)
  );
}

/** The choice with each change undone in turn, where the present value is among those allowed. */
function simplerThan(choice: Choice, { axes, current }: Plan): Choice[] {
  return axes
    .filter(({ knob, values }) => values.includes(current[knob] ?? ''))
    .map(({ knob }) => changesOf({ ...choice, [knob]: current[knob] }, current));
}

/** Rechecks candidates, cheapest first, until one meets the goal on every seed. */
async function recheck(points: Point[], { study, goal }: Plan, run: BatchRunner): Promise<Point | undefined> {
  const passing = points.filter(({ figures }) => meetsGoal(figures, goal)).toSorted(byCost);
  // Skip candidates with identical results, so that they do not displace a real alternative.
  const distinct = passing.filter((point, index) => index === 0 || byCost(point, passing[index - 1] ?? point) !== 0);
  for (let first = 0; first < Math.min(distinct.length, MAX_RECHECKED); first += RECHECKED_AT_ONCE) {
    const batch = distinct.slice(first, first + RECHECKED_AT_ONCE);
    const seeds = Array.from({ length: OTHER_SEEDS }, (_, index) => study.scenario.seed + index + 1);
    const results = await run(
      'seeds',
      batch.flatMap(({ choice }) => seeds.map((seed) => ({ choice, seed }))),
    );
    for (const point of batch) point.rechecks = results.splice(0, OTHER_SEEDS).filter((each) => each !== null);
    const winner = batch.find((point) => holdsOnEverySeed(point, goal));
    if (winner) return winner;
  }
  return undefined;
}

async function testAssumptions(
  assumptions: Assumption[],
  { choice }: Point,
  goal: Goal,
  run: BatchRunner,
): Promise<TestedAssumption[]> {
  const trials = assumptions.flatMap(({ name, alternatives }) =>
    alternatives.map((value) => ({ choice, parameters: { [name]: value } })),
  );
  const holds = (await run('assumptions', trials)).map((figures) => figures !== null && meetsGoal(figures, goal));
  return assumptions.map((each) => ({ ...each, breaksAt: each.alternatives.filter(() => !holds.shift()) }));
}

function unmeasuredFor({ scenario, app }: Study, { choice, figures }: Point): UsagePart[] {
  const assumed = figures.apps[app]?.assumed ?? [];
  // Without an entry, its usage is assumed or comes with a later action.
  const spec = scenario.apps[app];
  const isLeftOut = (resource: 'cpu' | 'memory'): boolean =>
    spec !== undefined && !spec.assumed && !isUsageGiven(spec, resource);
  const resizesCpu = ['cpu-request', 'replicas', 'min-replicas', 'max-replicas', 'target'].some(
    (knob) => knob in choice,
  );
  const parts: (UsagePart | false)[] = [
    assumed.includes('load') && 'load',
    (assumed.includes('cpu') || (resizesCpu && isLeftOut('cpu'))) && 'cpu',
    'memory-request' in choice && (assumed.includes('memory') || isLeftOut('memory')) && 'memory',
  ];
  return parts.filter((part) => part !== false);
}

/** The result depends on the plan alone, not on the order in which trials finish. */
export async function search(
  plan: Plan,
  runTrial: TrialRunner,
  onProgress?: (progress: TuningProgress) => void,
): Promise<Tuning> {
  const { study, goal, axes, current, maxCandidates } = plan;
  const run: BatchRunner = (stage, trials) => {
    let done = 0;
    const count = (): void => onProgress?.({ stage, done: ++done, total: trials.length });
    return Promise.all(trials.map((trial) => runTrial(trial).finally(count)));
  };
  const grid = createGrid(run);
  await grid.add([{}, ...listChoices(axes, maxCandidates).map((choice) => changesOf(choice, current))]);
  // The best sampled candidate may include changes with no effect, so it is tried without each one.
  while (await grid.add(simplerThan(leaderOf(grid.points, goal)?.choice ?? {}, plan)));

  const { points } = grid;
  const recommended = await recheck(points, plan, run);
  const isBlocked = points.find(({ id }) => id === 0)?.figures.apps[study.app]?.blockedBy !== undefined;
  const best =
    recommended ?? leaderOf(isBlocked ? points.filter(({ choice }) => !addsPods(choice, current)) : points, goal);
  const by = points.some(({ figures }) => meetsGoal(figures, goal))
    ? undefined
    : best?.figures.apps[study.app]?.blockedBy;
  const assumptions = assumptionsOf(applyChoice(study, best?.choice ?? {}) ?? study.scenario);
  return {
    points,
    frontier: bestTradeOffs(points, goal).map(({ id }) => id),
    recommended: recommended?.id ?? null,
    best: best?.id ?? 0,
    combinations: gridSize(axes),
    unmeasured: best ? unmeasuredFor(study, best) : [],
    ...(by && { blocked: { app: study.app, by } }),
    skipped: grid.tried.size - points.length,
    assumptions: recommended
      ? await testAssumptions(assumptions, recommended, goal, run)
      : assumptions.map((each) => ({ ...each, alternatives: [], breaksAt: [] })),
  };
}
