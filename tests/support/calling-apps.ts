import { viewCluster } from '../../src/engine/views/cluster-view';
import { deployment } from './manifests';
import { buildScenario, Run } from './run';

export const cluster = { systemPods: 'none', nodePools: [{ name: 'main', machineType: 'e2-standard-32', nodes: 1 }] };

/** An app's `pods` is its replica count, and `options` are those of its Deployment. */
export function scenarioOf(apps, { manifests = [], ...spec } = {}) {
  const entries = Object.entries(apps);
  return buildScenario(
    { cluster, apps: Object.fromEntries(entries.map(([name, { pods, options, ...app }]) => [name, app])), ...spec },
    ...entries.map(([name, { pods = 1, options }]) => deployment(name, { replicas: pods, ...options })),
    ...manifests,
  );
}
export const start = (apps, spec) => new Run(scenarioOf(apps, spec));
export const values = (run, ...names) => names.map((name) => Math.round(run.value(name)));
export const bottleneck = (run, app) => viewCluster(run.world).workloads.find((each) => each.app === app).bottleneck;
