import { expect, test } from 'vitest';
import { decodeLink, encodeLink } from '../../src/scenario/link';
import { readScenario } from '../../src/scenario/read';
import { english } from '../../src/text/catalog';
import { describeNote } from '../../src/text/explain/input';
import { parseScenario, Run } from '../support/run';
import { deploymentYaml, read, scenarioYaml } from './support';

const RESOURCES = 'resources: { requests: { cpu: 300m }, limits: { cpu: 400m } }';
const service = (name, app = name) =>
  `{ apiVersion: v1, kind: Service, metadata: { name: ${name} }, spec: { selector: { app: ${app} } } }`;
const configMap = (data) =>
  `{ apiVersion: v1, kind: ConfigMap, metadata: { name: hosts }, data: ${JSON.stringify(data)} }`;
const served = (name, container = '') => [deploymentYaml(name, `${RESOURCES}, ${container}`), service(name)];
const env = (...values) => `env: ${JSON.stringify(values.map((value, index) => ({ name: `V${index}`, value })))}`;

function imported(documents, choices = { acceptsCalls: 'all' }, ...others) {
  const files = [{ name: 'f', text: documents.flat().join('\n---\n') }, ...others];
  const result = readScenario(files, undefined, undefined, choices);
  const accepted = result.calls.filter(({ isAccepted }) => isAccepted).map(({ from, to }) => `${from}>${to}`);
  return { ...result, accepted, said: result.notes.map((note) => describeNote(note, english)).join('\n') };
}

test.each([
  'api',
  'API:8080',
  'api.default',
  'api.default.svc',
  'api.default.svc.cluster.local.:80',
  'http://api/v1?next=http://other',
  'dns:///api:50051',
  'postgres://user:p/w@api:5432/db',
  'jdbc:postgresql://api:5432/db',
  'user:pw@tcp(api:3306)/db',
  'Host=api;Port=5432',
  'other:9092,api-0.api.default.svc:9092',
  'api.$(NAMESPACE).svc',
])('%s names the Service', (value) => {
  expect(imported([served('web', env(value)), served('api')]).accepted).toEqual(['web>api']);
});

test.each([
  env('api.example.com'),
  env('api.staging'),
  env('/api'),
  env('https://example.com/api'),
  env('web:80'),
  env('host=other dbname=api'),
  'env: [{ name: DB_USER, value: api }, { name: NO_PROXY, value: "localhost,api" }]',
])('%s does not', (container) => {
  expect(imported([served('web', container), served('api')]).calls).toEqual([]);
});

test('ConfigMaps are followed, and one that lists the app itself only suggests', () => {
  const byKey = 'env: [{ name: A, valueFrom: { configMapKeyRef: { name: hosts, key: API } } }]';
  const whole = 'envFrom: [{ configMapRef: { name: hosts } }]';
  const documents = [served('job', byKey), served('web', whole), served('api', whole), served('db')];
  const { accepted, said } = imported([...documents, configMap({ API: 'api:80', DB: 'db:5432' })]);
  expect(accepted).toEqual(['job>api', 'web>api', 'web>db']);
  expect(said).toContain('Left out: calls from api to db. Only a ConfigMap');
});

test('no value enters the scenario, its link or a message', () => {
  const secret = 'postgres://user:MARKER@api:5432/MARKER';
  const web = served('web', `${env(secret, 'MARKER')}, envFrom: [{ configMapRef: { name: hosts } }]`);
  const result = imported([web, served('api'), served('db'), configMap({ MARKER: 'http://db/MARKER' })]);
  expect(result.accepted).toEqual(['web>api', 'web>db']);
  const link = decodeLink(`#${encodeLink({ scenario: result.scenario, time: 0 })}`);
  expect(link.ok).toBe(true);
  expect(JSON.stringify([result, link])).not.toMatch(/marker/i);
});

test('a load generator is no caller, so its CPU limit does not cap the load of the others', () => {
  const documents = [served('loadgenerator', env('web')), served('web', env('api')), served('api')];
  const { scenario, accepted, said } = imported(documents, {
    acceptsCalls: 'all',
    calls: { 'loadgenerator>web': true },
  });
  expect(accepted).toEqual(['web>api']);
  expect(said).toContain('Left out: calls from loadgenerator to web. It is a load generator');
  expect(new Run(scenario).to('1m').value('load/api')).toBe(scenario.apps.web.load);
});

test('unless accepted, proposals change nothing', () => {
  const { scenario, said } = imported([served('web', env('api')), served('api')], {});
  expect(said).toContain('web seems to call api');
  expect(scenario.apps).toEqual({});
});

test('the call that leads back is left out and named, unless the other one is unticked', () => {
  const documents = [served('b', env('a')), served('a', env('b')), served('web', env('a'))];
  const { accepted, said } = imported(documents);
  expect(accepted).toEqual(['a>b', 'web>a']);
  expect(said).toContain('Left out: calls from b to a. They would close a cycle.');
  expect(imported(documents, { acceptsCalls: 'all', calls: { 'a>b': false } }).accepted).toEqual(['b>a', 'web>a']);
});

test('callees start at rest, and then follow the load of their callers', () => {
  const documents = [served('web', env('api', 'db')), served('api', env('db')), served('db')];
  const run = new Run(imported(documents).scenario).to('1m');
  // Each is assumed to use a third of its request: 100m.
  expect(['load/web', 'load/api', 'load/db', 'servedPercent/web'].map((name) => run.value(name))).toEqual([
    10, 10, 20, 100,
  ]);
  expect(run.value('cpuUsed/db')).toBeCloseTo(100);
  run.act({ load: { app: 'web', to: 30 } }).to('2m');
  expect(run.value('cpuUsed/db')).toBeCloseTo(300);
});

test('a callee keeps the CPU that was measured', () => {
  const top = {
    name: 'top',
    text: 'NAME CPU(cores) MEMORY(bytes)\nweb-5d9c7b6f4d-x2x7q 50m 64Mi\napi-5d9c7b6f4d-b2x7q 200m 64Mi\n',
  };
  const { apps } = imported([served('web', env('api')), served('api')], undefined, top).scenario;
  expect(apps.web.load).toBe(5);
  expect(apps.api).toMatchObject({ load: 0, cpuPerRequest: '40ms' });
});

test('a load that was given for the callee is not counted twice', () => {
  const { accepted, said } = imported([
    scenarioYaml('{ apps: { api: { load: 40 } } }'),
    served('web', env('api')),
    served('api'),
  ]);
  expect(accepted).toEqual([]);
  expect(said).toContain('would be counted twice');
});

test.each([
  ['{ load: 10, cpuPerRequest: 5m }', 50, 'assumed', /which is 5ms of CPU/],
  ['{ load: 0.001, cpuPerRequest: 1m, queue: true }', 60, 'warning', /means minutes/],
])('the CPU per request of %s uses %im', (app, cpuMilli, severity, note) => {
  const text = [scenarioYaml(`{ apps: { web: ${app} } }`), deploymentYaml()].join('\n---\n');
  expect(read(text).said(severity).join()).toMatch(note);
  expect(new Run(parseScenario(text)).to('1m').value('cpuUsed/web')).toBeCloseTo(cpuMilli);
});
