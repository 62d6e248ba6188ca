import { expect, test } from 'vitest';
import { exportObjects } from '../../src/kubectl/export-objects';
import { readScenario } from '../../src/scenario/read';
import { writeScenario } from '../../src/scenario/write';
import { Run } from '../support/run';
import { deploymentYaml, hpaYaml, read } from './support';

const deployment = deploymentYaml();
const statefulSet = deployment.replace('Deployment', 'StatefulSet').replaceAll('app: web', 'app: db');
const hpa = hpaYaml().replace('Deployment', 'StatefulSet').replace('maxReplicas', 'minReplicas: 3, maxReplicas');
const names = ({ manifests }) => manifests.map(({ kind, metadata }) => `${kind} ${metadata.name}`);

test('both run, whichever comes first, and an autoscaler keeps to its kind', () => {
  for (const documents of [
    [deployment, statefulSet, hpa],
    [hpa, statefulSet, deployment],
  ]) {
    const { scenario, said } = read(...documents);
    expect(said('warning')).toEqual([expect.stringMatching(/StatefulSet web: .* called web-statefulset here/)]);
    const run = new Run(scenario).to('5m');
    expect([run.value('readyPods/web'), run.value('readyPods/web-statefulset')]).toEqual([1, 3]);
    expect(read(writeScenario(scenario)).scenario).toEqual(scenario);
  }
});

test('a running workload keeps its name, and a second import finds the renamed one', () => {
  const join = (text: string, current) => readScenario([{ name: 'f', text }], current).scenario;
  expect(names(join(deployment, read(statefulSet).scenario))).toEqual(['Deployment web-deployment']);
  const both = read(deployment, statefulSet).scenario;
  expect(names(join(statefulSet, both))).toEqual(['StatefulSet web-statefulset']);
  expect(join(hpa, both).manifests[0].spec.scaleTargetRef.name).toBe('web-statefulset');
});

test('each gets the usage of its own pods', () => {
  const top = 'NAME  CPU(cores)  MEMORY(bytes)\nweb-5d8f7c9b6d-abcde  50m  77Mi\nweb-0  20m  99Mi';
  const { apps } = read(deployment, statefulSet, top).scenario;
  expect([apps.web.memory, apps['web-statefulset'].memory]).toEqual(['77Mi', '99Mi']);
});

test('an export uses the names of the real cluster', () => {
  const before = read(deployment, statefulSet).scenario.manifests;
  const after = read(deployment, statefulSet.replace('100m', '200m'), hpa).scenario.manifests;
  const { yaml, commands } = exportObjects(before, after);
  expect(commands).toEqual([expect.stringMatching(/ statefulset[ /]web .*200m/)]);
  expect(yaml).toMatch(/kind: StatefulSet\n +name: web\n/);
});
