import { readFileSync } from 'node:fs';
import { DEFAULT_GOAL } from '../../src/analysis/goal';
import type { Axis } from '../../src/analysis/tune/knobs';
import { planFor, search } from '../../src/analysis/tune/search';
import { runTrial, surveyScenario } from '../../src/analysis/tune/trials';
import { tuneAll } from '../../src/analysis/tune-all/tune-all';
import { HOUR } from '../../src/kube/duration';
import { parseScenario } from '../../tests/support/run';
import { startClock, type Measurement } from './measure';
import { thirtyApps } from './scenarios';

const AXES: Axis[] = [
  { knob: 'target', values: ['45%', '60%', '70%', '80%', '90%'] },
  { knob: 'min-replicas', values: ['3', '6', '10', '13', '18'] },
  { knob: 'spare-pods', values: ['0', '7'] },
  { knob: 'machine-type', values: ['e2-standard-2', 'e2-highcpu-4', 'e2-standard-4', 'e2-standard-8'] },
];

/** The whole search on one thread, rechecks included. The page shares the same work among its workers. */
export async function tuneFlashSale(): Promise<Measurement> {
  const clock = startClock();
  const { scenario, apps } = surveyScenario({
    ...parseScenario(readFileSync('src/library/examples/flash-sale.yaml', 'utf8')),
    duration: HOUR,
  });
  if (!apps[0]) throw new Error('The flash sale has nothing to tune');
  const plan = planFor(scenario, apps[0], { goal: DEFAULT_GOAL, axes: AXES, maxCandidates: 200 });
  let runs = 0;
  const { points } = await search(plan, (trial) => {
    runs++;
    return Promise.resolve(runTrial(plan.study, trial, DEFAULT_GOAL.latencyP95Ms));
  });
  return { ...clock(), activity: `${points.length} candidates of one hour, ${runs} runs in all` };
}

export function tuneThirtyApps(): Measurement {
  const clock = startClock();
  const { changes, monthlyCost } = tuneAll(thirtyApps());
  const [before, after] = [monthlyCost.before, monthlyCost.after].map(Math.round);
  return { ...clock(), activity: `${changes.length} changes, $${before} → $${after} a month` };
}
