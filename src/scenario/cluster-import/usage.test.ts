import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readScenario } from '../read';

const APP = readFileSync('fixtures/cluster/app.yaml', 'utf8');
const TOP = readFileSync('fixtures/cluster/top.txt', 'utf8');
const WITH_SIDECAR = APP.replace(
  '---',
  '        - { name: proxy, image: proxy, resources: { requests: { cpu: 125m, memory: 512Mi } } }\n---',
);
const read = (...texts: string[]) => readScenario(texts.map((text, index) => ({ name: `file-${index}`, text })));
const withNamespace = (namespace: string) =>
  TOP.replace('NAME', 'NAMESPACE NAME').replaceAll(/^web/gm, `${namespace} web`);

// Three pods at 250m are 750m, which is 75 requests per second at 10ms.
test.each([
  ['a table', [APP, TOP]],
  ['CRLF and a prompt', [APP, `$ kubectl top pods\n${TOP}$ `.replaceAll('\n', '\r\n')]],
  ['a sum', [APP, `${TOP}   ________   ________\n   750m       960Mi`]],
  ['no header', [APP, TOP.replace(/.*\n/, '')]],
  ['all namespaces', [APP, `${withNamespace('default')}staging web-5f6c7d8b9c-aaaaa 900m 900Mi\n`]],
  ['the one namespace that the manifest was applied to', [APP, withNamespace('shop')]],
  ['a table after the manifests in one paste', [`${APP}\n${TOP}`]],
  ['a table before them', [`${TOP}\n${APP}`]],
  ['a table pasted twice', [APP, TOP + TOP]],
  ['pods of a workload with a longer name', [APP, `${TOP}web-worker-x7k2p 900m 900Mi\n`]],
])('%s gives load that can be multiplied', (_, texts) => {
  const { scenario, notes } = read(...texts);
  expect(scenario?.apps.web).toMatchObject({ load: 75, cpuPerRequest: '10ms', idleCpu: 0, memory: '320Mi' });
  expect(notes.filter(({ code, severity }) => code === 'assumed-app' || severity === 'refused')).toEqual([]);
});

test('each container gets its own usage, or a share by its requests', () => {
  const table =
    'POD NAME CPU(cores) MEMORY(bytes)\nweb-7d4b9c8f6d-x2kqp proxy 30m 40Mi\nweb-7d4b9c8f6d-x2kqp app 100m 200Mi';
  expect(read(WITH_SIDECAR, table).scenario?.apps.web).toMatchObject({
    load: 30,
    memory: '200Mi',
    containers: { proxy: { idleCpu: '30m', memory: '40Mi' } },
  });
  expect(read(WITH_SIDECAR, TOP).scenario?.apps.web).toMatchObject({
    load: 60,
    memory: '160Mi',
    containers: { proxy: { idleCpu: '50m', memory: '160Mi' } },
  });
});

test('more pods than the manifest asks for raise its replicas', () => {
  const manifests = APP.replace('replicas: 3', 'replicas: 1');
  expect(read(manifests, TOP).scenario?.manifests[0]).toMatchObject({ spec: { replicas: 3 } });
  const joining = readScenario([{ name: 'top', text: TOP }], read(manifests).scenario ?? undefined);
  expect(joining.scenario?.timeline).toEqual([{ at: 0, scale: { app: 'web', replicas: 3 } }]);
});

test('recorded traffic decides what a request costs', () => {
  const files = [APP, TOP, 'Time,rps\n09:00,200\n11:00,400'].map((text, index) => ({ name: `file-${index}`, text }));
  const { scenario } = readScenario(files, undefined, undefined, { moments: [{ value: '10:00' }] });
  expect(scenario).toMatchObject({
    duration: 7200,
    apps: {
      web: {
        cpuPerRequest: '2.5ms',
        load: {
          points: [
            [0, 200],
            [7200, 400],
          ],
        },
      },
    },
  });
});

test('rows that are damaged or match nothing are reported with their line', () => {
  const { scenario, notes } = read(APP, `${TOP}web-7d4b9c8f6d-qqqqq 2x0m 1Mi\ndb-0 5m 5Mi`);
  expect(scenario?.apps.web?.load).toBe(75);
  expect(notes.filter(({ line, file }) => file === 'file-1' && Number(line) > 4)).toMatchObject([
    { code: 'usage-bad-row', line: 5 },
    { code: 'usage-unmatched', line: 6, values: { pods: ['db-0'] } },
  ]);
});

test('a damaged table never throws or gives an app that cannot be read again', () => {
  const piece = fc.constantFrom(
    ' ',
    '\n',
    '\t',
    '-',
    'm',
    'Mi',
    '0',
    '999999999',
    'POD ',
    'NAMESPACE ',
    '%',
    'constructor',
    '$ kubectl top ',
  );
  const edits = fc.array(fc.tuple(fc.nat(TOP.length), fc.nat(6), piece), { maxLength: 5 });
  const holds = (changes: [number, number, string][]) => {
    const { scenario } = read(
      APP,
      changes.reduce((text, [at, cut, extra]) => text.slice(0, at) + extra + text.slice(at + cut), TOP),
    );
    return !/NaN|Infinity|null/.test(JSON.stringify(scenario?.apps ?? {}));
  };
  fc.assert(fc.property(edits, holds), { seed: 5, numRuns: 600 });
});
