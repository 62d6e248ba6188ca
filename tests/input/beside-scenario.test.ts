import { expect, test } from 'vitest';
import { readScenario } from '../../src/scenario/read';
import { writeScenario } from '../../src/scenario/write';
import { cpuHpa, deployment } from '../support/manifests';
import { Run } from '../support/run';
import { read, scenarioYaml } from './support';

const web = (replicas, cpu) =>
  deployment('web', {
    replicas,
    pod: { containers: [{ name: 'app', image: 'web', resources: { requests: { cpu } } }] },
  });
const textOf = (manifests) => manifests.map((each) => JSON.stringify(each)).join('\n---\n');
const beside = (spec, ...manifests) =>
  readScenario([
    { name: 'checks.yaml', text: scenarioYaml(spec) },
    { name: 'app.yaml', text: textOf(manifests) },
  ]).scenario;

test.each([
  [3, 20],
  [8, 60],
])('%i replicas with an HPA at %i percent sit still beside a scenario file', (replicas, target) => {
  const scenario = beside('{}', web(replicas, '200m'), cpuHpa('web', 2, 30, target));
  expect(new Run(scenario).to('20m').pods('web')).toHaveLength(replicas);
  expect(read(writeScenario(scenario)).scenario).toEqual(scenario);
});

test('pods that the default pool can never hold get a pool that does', () => {
  const pods = new Run(beside('{}', web(3, '4'))).pods('web');
  expect(pods.map(({ ready }) => ready)).toEqual([true, true, true]);
});

test.each([
  ['it can grow to hold them', () => beside('{}', web(20, '1'))],
  ['auto-provisioning is on', () => beside('{ cluster: { autoProvisioning: true } }', web(3, '4'))],
  ['the workload is in the scenario’s own file', () => read(scenarioYaml('{}'), textOf([web(3, '4')])).scenario],
])('the default pool stays if %s', (_, open) => {
  const [first, ...others] = new Run(open()).world.pools.values();
  expect([first.spec.machineType, first.spec.nodes, others.filter((pool) => !pool.autoProvisioned)]).toEqual([
    'e2-standard-4',
    2,
    [],
  ]);
});
