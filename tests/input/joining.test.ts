import { expect, test } from 'vitest';
import { readScenario } from '../../src/scenario/read';
import { deploymentYaml, fixture, hpaYaml, read, scenarioYaml } from './support';

const web = deploymentYaml();
const bare = deploymentYaml('web', '');
const onPool = (pool: string) =>
  deploymentYaml('web', undefined, `nodeSelector: { cloud.google.com/gke-nodepool: ${pool} }`);
const pools = scenarioYaml('{ cluster: { nodePools: [{ name: mine }] } }');
const provisioning = scenarioYaml('{ cluster: { autoProvisioning: true, resourceLimits: { cpu: 99, memory: 99Gi } } }');
const vpa =
  '{ apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler, metadata: { name: v }, spec: { targetRef: { kind: Deployment, name: web } } }';

test.each([
  ['a new HPA finds no request on a running workload', [bare], hpaYaml(), ['web: missing-request']],
  ['a new workload takes the request from a running HPA', [web, hpaYaml()], bare, ['web: missing-request']],
  ['a fault that was there before is not repeated', [bare, hpaYaml()], deploymentYaml('other'), []],
  ['a new HPA contests a running VPA', [web, vpa], hpaYaml(), ['v: contested-resource']],
  ['a second HPA is reported once', [web, hpaYaml()], hpaYaml('two'), ['two: several-autoscalers']],
  ['a new workload asks for a pool that is not running', [pools], onPool('absent'), ['web: no-matching-pool']],
  ['auto-provisioning cannot create a pool of that name', [provisioning], onPool('absent'), ['web: no-matching-pool']],
  ['a new workload finds a running pool', [pools], onPool('mine'), []],
  [
    'new pools strand a running workload',
    [pools, onPool('mine')],
    fixture('cluster/nodes.yaml'),
    ['web: no-matching-pool'],
  ],
])('%s', (_, running, text, expected) => {
  const { notes } = readScenario([{ name: 'pasted', text }], read(...running).scenario);
  const warnings = notes.filter(
    ({ severity, object }) => severity === 'warning' && /Deployment|Autoscaler/.test(object?.kind),
  );
  expect(warnings.map(({ object, code }) => `${object.name}: ${code}`)).toEqual(expected);
});
