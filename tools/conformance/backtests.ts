import { sumBy } from 'es-toolkit';
import { fitFiles } from '../../src/analysis/fit/fit-files';
import type { AppFit } from '../../src/analysis/fit/fit-scenario';
import { advance, startRun } from '../../src/engine/simulation';
import { toSeconds } from '../../src/kube/duration';
import { isScalable, podTemplateOf } from '../../src/kube/manifests';
import { toMilli } from '../../src/kube/quantity';
import { limitOf } from '../../src/kube/requests';
import { readCase } from './suites/scenario';
import type { WholeRunCase } from './suites/whole-runs';

const SCRAPE_SECONDS = 15;

/**
 * Fits and back-tests a recorded run of the real HPA controller. The replicas are the recorded ones. The recorder played
 * the app and did not keep its CPU, so that is worked out again from the load and the recorded pods.
 */
export function backtestRecording({ scenario: text, until, series }: WholeRunCase): AppFit | undefined {
  const scenario = readCase(text);
  const [[app, spec] = []] = Object.entries(scenario.apps);
  const workload = scenario.manifests.find(isScalable);
  if (!app || !spec || !workload) return undefined;
  const { idleCpu = 0, cpuPerRequest = 0, startupCpu = 0, startup = 0, warmup = startup } = spec;
  const limit = limitOf(podTemplateOf(workload).spec.containers[0]?.resources, 'cpu') || Infinity;
  const countAt = (name: string, time: number): number =>
    series[`${name}/${app}`]?.findLast(([at]) => at <= time)?.[1] ?? 0;

  const world = startRun(scenario);
  const heading = `seconds,${app}`;
  const rows = { load: [heading], cpu: [heading], replicas: [heading] };
  for (let time = 0; time <= until; time += SCRAPE_SECONDS) {
    advance(world, scenario.timeline, time);
    const load = world.workloads.get(app)?.traffic.offered ?? 0;
    const [pods, ready] = [countAt('replicas', time), countAt('readyPods', time)];
    const warm = countAt('replicas', Math.max(0, time - toSeconds(warmup)));
    const cpu = sumBy([...Array.from({ length: pods }).keys()], (pod) => {
      const serving = pod < ready ? (1000 * toSeconds(cpuPerRequest) * load) / ready : 0;
      return Math.min(limit, toMilli(idleCpu) + serving + (pod < warm ? 0 : toMilli(startupCpu)));
    });
    rows.load.push(`${time},${load.toFixed(2)} req/s`);
    rows.cpu.push(`${time},${Math.round(cpu)}m`);
    rows.replicas.push(`${time},${pods}`);
  }
  const files = (['load', 'cpu', 'replicas'] as const).map((metric) => ({
    metric,
    name: metric,
    text: rows[metric].join('\n'),
    choices: {},
  }));
  const unknown = { ...spec, cpuPerRequest: '1ms', idleCpu: 0 };
  return fitFiles({ ...scenario, apps: { ...scenario.apps, [app]: unknown } }, files).fit?.apps[0];
}
