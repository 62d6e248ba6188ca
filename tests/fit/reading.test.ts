import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { isScalable } from '../../src/kube/manifests';
import { measureScript, promQlFor } from '../../src/kubectl/measure-commands';
import { readMeasurements } from '../../src/scenario/measured/read-measurements';
import { deployment, statefulSet } from '../support/manifests';
import { buildScenario } from '../support/run';
import { BEGINS, filesOf } from './support';

const { manifests } = buildScenario(
  {},
  deployment('web'),
  deployment('web-api'),
  statefulSet('web', { namespace: 'shop' }),
);
const LOAD = `time,web (req/s)\n${BEGINS},10\n${BEGINS + 60},20`;
const table = (heading: string, ...cells: string[]) =>
  [heading, ...cells.map((cell, row) => `${BEGINS + 60 * row}${heading[4]}${cell}`)].join('\n');
const answer = (...series: [object, number][]) => {
  const result = series.map(([metric, value]) => ({
    metric,
    values: [0, 60].map((at) => [BEGINS + at, String(value)]),
  }));
  return JSON.stringify({ status: 'success', data: { resultType: 'matrix', result } });
};
const read = (texts) =>
  readMeasurements(filesOf({ load: LOAD, cpu: table('time,web', '1', '1'), ...texts }), manifests);
const firstValues = (metric: string, text: string) => {
  const { measurements, readings } = read({ [metric]: text });
  if (!measurements) return readings;
  return Object.fromEntries(
    [...measurements.apps].flatMap(([app, own]) => (own[metric] ? [[app, own[metric][0][1]]] : [])),
  );
};

test.each([
  ['cpu', table('time,web,web-api', '0.25,2', '1,2'), { web: 250, 'web-api': 2000 }],
  ['cpu', table('time,web', '250m', '1'), { web: 250 }],
  ['cpu', table('time;Web CPU (millicores)', '250,5', '300'), { web: 250.5 }],
  ['cpu', table('time,web_cpu_m', '250', '300'), { web: 250 }],
  ['cpu', table('time,web load,web cpu,web replicas', '10,0.5,3', '20,1,3'), { web: 500 }],
  [
    'cpu',
    answer([{ namespace: 'shop', app: 'web' }, 1], [{ workload: 'web' }, 2], [{ workload: 'other', job: 'web' }, 9]),
    { 'shop/web': 1000, web: 2000 },
  ],
  [
    'cpu',
    answer(
      [{ pod: 'web-5d9c7b6f4-x2x4z', container: 'app' }, 1],
      [{ pod: 'web-5d9c7b6f4-x2x4z' }, 1],
      [{ pod: 'web-5d9c7b6f4-b7k9q', container: 'app' }, 2],
      [{ pod: 'web-api-5d9c7b6f4-b7k9q', container: 'web' }, 4],
    ),
    { web: 3000, 'web-api': 4000 },
  ],
  ['cpu', table('time,web-cpu', '2', '2'), { web: 2000 }],
  ['cpu', `Last 5 m\n${table('time,web', '2', '2')}`, { web: 2000 }],
  ['cpu', table('time,container_cpu_usage_seconds_total{app=web}', '600', '630'), { web: 500 }],
  ['cpu', answer([{ __name__: 'container_cpu_usage_seconds_total', app: 'web' }, 2]), { web: 2000 }],
  ['memory', table('time,web', '8589934592', '8589934592'), { web: 8192 }],
  ['memory', table('time,web', '1.5 GiB', '512Mi'), { web: 1536 }],
  ['memory', table('time,shop/web (MiB)', '300', '300'), { 'shop/web': 300 }],
  ['replicas', answer([{ deployment: 'web-api', pod: 'kube-state-metrics-0' }, 7]), { 'web-api': 7 }],
])('reads %s from %s', (metric, text, values) => {
  expect(firstValues(metric, text)).toEqual(values);
});

test.each([
  ['share', table('time,web', '40%', '50%')],
  ['bad-value', table('time,web', '1', '1', '3Gi')],
  ['no-workload', table('time,cart', '1', '1')],
  ['twice', table('time,web used,web limit', '1,2', '1,2')],
  ['no-table', 'nothing here'],
  ['other-clock', 'seconds,web\n0,1\n60,1'],
  ['no-overlap', `time,web\n${BEGINS + 9000},1\n${BEGINS + 9060},1`],
])('refuses CPU as %s', (code, cpu) => {
  const { measurements, readings } = read({ cpu });
  expect([measurements, readings[1].problem?.code]).toEqual([null, code]);
});

test('refuses memory that cannot be bytes', () => {
  expect(read({ memory: table('time,web', '512', '520') }).readings[2].problem?.code).toBe('not-bytes');
});

test('amounts that look like times are not taken for the times', () => {
  const [cpu, memory] = ['250m', '2147483648'].map((cell) => `seconds,web\n0,${cell}\n60,${cell}`);
  const { measurements } = read({ load: 'seconds,web\n0,1\n60,2', cpu, memory });
  expect(measurements.apps.get('web')).toMatchObject({
    cpu: [
      [0, 250],
      [60, 250],
    ],
    memory: [
      [0, 2048],
      [60, 2048],
    ],
  });
});

test('files that begin at different times stay aligned', () => {
  const { measurements } = read({ load: 'seconds,web\n60,1\n600,2', cpu: 'seconds,web\n0,1\n120,2\n300,3' });
  expect(measurements.apps.get('web').cpu).toEqual([
    [60, 2000],
    [240, 3000],
  ]);
});

const workloads = manifests.filter(isScalable);

test('a query selects the pods of its own workload alone', () => {
  const query = promQlFor('cpu', [workloads[0]], { server: 'prometheus', requestMetric: 'x', cluster: '' });
  const pods = new RegExp(`^${JSON.parse(/pod=~(".*?")/.exec(query)[1])}$`);
  expect(
    ['web-5d9c7b6f4-x2x4z', 'web-api-5d9c7b6f4-x2x4z', 'web-worker-x2x4z', 'web-0'].filter((pod) => pods.test(pod)),
  ).toEqual(['web-5d9c7b6f4-x2x4z']);
});

test.skipIf(process.platform === 'win32')('the shell passes typed names on unchanged', () => {
  const options = { server: 'prometheus', requestMetric: `it's "$(echo x)"`, cluster: '`echo y`\\' } as const;
  const script = `curl() { printf '%s\\n' "$@"; }\n${measureScript(workloads, options)}`;
  const query = promQlFor('load', workloads, options);
  expect(query).toContain('{__name__="it\'s \\"$(echo x)\\"",cluster="`echo y`\\\\",');
  expect(spawnSync('sh', ['-c', script], { encoding: 'utf8' }).stdout).toContain(`query=${query}\n`);
});
