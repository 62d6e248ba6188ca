import { expect, test } from 'vitest';
import { english } from '../text/catalog';
import { describeProblem } from '../text/explain/input';
import { checkAppSpec, checkChange, checkClusterSettings, checkManifest, checkPool } from './validate';

const pool = (fields: object) => checkPool({ name: 'p', ...fields });
const parameters = (values: object) => checkClusterSettings({ parameters: values });
const patch = (body: unknown) => checkChange({ patch: { kind: 'Deployment', name: 'web', patch: body } });
const barePod = (spec: object) =>
  checkManifest({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'p' },
    spec: { containers: [{ name: 'a' }], ...spec },
  });
const schedule = (text: string) =>
  checkChange({ patch: { kind: 'CronJob', name: 'c', patch: { spec: { schedule: text } } } });

test.each([
  ['a misspelt machine', pool({ machineType: 'e2-standrad-4' }), /^machineType: .*mean e2-standard-4\?/],
  ['a misspelt field', pool({ autoscalling: {} }), /^autoscalling: .*mean autoscaling\?/],
  ['limits upside down', pool({ autoscaling: { minNodes: 3, maxNodes: 2 } }), /minimum 3 is above the maximum 2/],
  ['a GPU on the wrong family', pool({ gpu: { type: 'nvidia-tesla-t4', count: 1 } }), /e2-standard-4 cannot have.*n1/],
  [
    'three T4s',
    pool({ machineType: 'n1-standard-4', gpu: { type: 'nvidia-tesla-t4', count: 3 } }),
    /^gpu.count: .*1, 2 or 4/,
  ],
  ['nodes in a zone that the pool lacks', pool({ zones: ['a'], nodes: { b: 1 } }), /^nodes.b: /],
  ['a fraction of a node', pool({ nodes: 1.5 }), /^nodes: 1.5 is not/],
  ['a label with a space', pool({ labels: { 'my team': 'a' } }), /^labels\[my team\]: .*valid key/],
  ['a taint effect in lower case', pool({ taints: [{ key: 'a', effect: 'noschedule' }] }), /mean NoSchedule\?/],
  ['a key that names the prototype', pool({ labels: JSON.parse('{"__proto__":"a"}') }), /^labels.__proto__: /],
  ['a misspelt parameter', parameters({ hpaSyncSecond: 5 }), /mean hpaSyncSeconds\?/],
  ['a period of zero', parameters({ hpaSyncSeconds: 0 }), /the least is 1/],
  ['a period in part seconds', parameters({ hpaSyncSeconds: 1.5 }), /whole number/],
  [
    'a wave without a period',
    checkAppSpec({ load: { wave: { min: 1, max: 2, period: 0 } } }),
    /^load.wave.period: .*more than zero/,
  ],
  [
    'a wave without a maximum',
    checkAppSpec({ load: { wave: { min: 1, period: '1h' } } }),
    /^load.wave.max: This is required/,
  ],
  [
    'points out of order',
    checkAppSpec({
      load: {
        points: [
          ['2m', 1],
          ['1m', 2],
        ],
      },
    }),
    /^load.points\[1\]: .*time order/,
  ],
  ['a negative load', checkAppSpec({ load: -1 }), /the least is 0/],
  ['an endless load', checkAppSpec({ load: Infinity }), /^load: Infinity is not a load/],
  ['noise without its percent sign', checkAppSpec({ noise: 5 }), /such as 5%/],
  ['a duration in words', checkAppSpec({ startup: '5 min' }), /mean 5m\?/],
  ['a quantity with a decimal comma', checkAppSpec({ memory: '1,5 gi' }), /mean 1.5Gi\?/],
  ['a misspelt action', checkChange({ scael: {} }), /mean scale\?/],
  ['two actions in one', checkChange({ stallVpa: {}, metricsOutage: {} }), /Only one of/],
  ['a taint with no target', checkChange({ taint: { key: 'a' } }), /needs pool or node/],
  ['a pool change without a name', checkChange({ pool: { nodes: 1 } }), /^pool.name: This is required/],
  ['a patch of the wrong type', patch({ spec: { replicas: '3' } }), /^patch.patch.spec.replicas: .*mean 3\?/],
  ['a patch that is not a map', patch('replicas'), /^patch.patch: /],
  ['a patch that renames', patch({ metadata: { name: 'other' } }), /cannot rename/],
  ['a schedule with a 61st minute', schedule('61 * * * *'), /cron schedule/],
  ['an unquoted boolean in a manifest', barePod({ nodeSelector: { spot: true } }), /mean "true"\?/],
])('refuses %s', (_name, result, message) => {
  expect(result.ok ? 'accepted' : describeProblem(result.problems[0], english)).toMatch(message);
  expect(JSON.parse(JSON.stringify(result))).toEqual(result);
});

test.each([
  [
    'unquoted label values',
    pool({ labels: { spot: true, tier: 1 } }),
    { name: 'p', labels: { spot: 'true', tier: '1' } },
  ],
  ['a blank field as absent', pool({ taints: null }), { name: 'p' }],
  [
    'parameters with units',
    parameters({ nodeBootSeconds: '2m', hpaTolerance: '5%' }),
    { parameters: { nodeBootSeconds: 120, hpaTolerance: 0.05 } },
  ],
  [
    'null in a merge as removal',
    checkChange({ pool: { name: 'p', autoscaling: null } }),
    { pool: { name: 'p', autoscaling: null } },
  ],
  [
    'half of a merged field',
    checkChange({ pool: { name: 'p', autoscaling: { minNodes: 3 } } }),
    { pool: { name: 'p', autoscaling: { minNodes: 3 } } },
  ],
  ['the default namespace spelt out', checkChange({ restart: { app: 'default/web' } }), { restart: { app: 'web' } }],
])('accepts %s', (_name, result, value) => {
  expect(result).toEqual({ ok: true, value });
});

const many = Array.from({ length: 200_000 }, (_, index) => index);

test.each([
  ['bad items', () => barePod({ containers: many })],
  ['bad keys', () => pool({ labels: Object.fromEntries(many.map((index) => [`- ${index}`, 'a'])) })],
  ['duplicates', () => pool({ zones: many.map(() => 'a') })],
])('reports only the first of very many %s', (_name, check) => {
  expect(check()).toMatchObject({ ok: false, problems: { length: 20 } });
});
