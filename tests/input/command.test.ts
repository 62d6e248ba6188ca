import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { version } from '../../package.json';
import { deploymentYaml, scenarioYaml } from './support';

// Built outside the project, where no node_modules can be found.
const directory = mkdtempSync(join(tmpdir(), 'scalescope-'));
const command = join(directory, 'cli/scalescope.js');
const SCENARIO = 'fixtures/formats/scenario-v1.yaml';
const MISTAKES = 'fixtures/manifests/12-everyday-mistakes.yaml';

beforeAll(async () => {
  await build({ configFile: 'vite.cli.config.ts', logLevel: 'error', build: { outDir: join(directory, 'cli') } });
  mkdirSync(join(directory, 'site'));
  writeFileSync(join(directory, 'site/index.html'), '<title>Playground</title>');
  writeFileSync(join(directory, 'package.json'), '{ "type": "module" }');
});
afterAll(() => rmSync(directory, { recursive: true }));

const scalescope = (args: string[], input: string | Buffer = '') =>
  spawnSync(process.execPath, [command, ...args], { input, encoding: 'utf8', maxBuffer: 1e9, timeout: 60_000 });
const json = (...args: string[]) => JSON.parse(scalescope(['run', ...args, '--json']).stdout);
const expecting = (claim: string) =>
  `${deploymentYaml()}\n---\n${scenarioYaml(`{ duration: 2m, expect: [${claim}] }`)}`;

test('--json follows the contract, and arrives whole through a pipe', () => {
  const { stdout } = scalescope(['run', SCENARIO, '--until', '2h', '--json', '--get', 'nodes,pods']);
  const { time, series, events, decisions, visibility, objects, runHash } = JSON.parse(stdout);
  expect(stdout.length).toBeGreaterThan(2 * 65_536);
  expect([time, series.time[0], series.time.at(-1)]).toEqual([7200, 0, 7200]);
  expect(series.time.every((second, index) => second - (series.time[index - 1] ?? 0) <= 15)).toBe(true);
  for (const name of [
    'nodes',
    'pendingPods',
    'nodes/spot',
    'load/web',
    'replicas/web',
    'readyPods/web',
    'servedPercent/web',
  ]) {
    expect(series[name]).toHaveLength(series.time.length);
  }
  expect(events).toContainEqual(
    expect.objectContaining({ reason: 'SuccessfulRescale', object: 'horizontalpodautoscaler/web' }),
  );
  expect(decisions).toContainEqual(
    expect.objectContaining({ controller: 'HPA', object: 'workload/web', text: expect.stringContaining('80%') }),
  );
  expect(visibility.some((entry) => entry.decision?.scaleUp)).toBe(true);
  expect(new Set(objects.map(({ kind }) => kind))).toEqual(new Set(['Node', 'Pod']));
  expect(runHash).toMatch(/^[0-9a-f]{16}$/);
});

test('the summary says what pinned the nodes', () => {
  const { stdout } = scalescope(['run', 'src/library/cases/f09-budget-pins-nodes.yaml']);
  expect(stdout).toMatch(/Findings\n[^]*The disruption budget \S+ pinned/);
});

test('a printed link runs as its file does', () => {
  const link = scalescope(['link', SCENARIO, '--base', 'https://example.com/play/']).stdout.trim();
  expect(link).toMatch(/^https:\/\/example\.com\/play\/#s=/);
  expect(json(link)).toEqual(json(SCENARIO));
});

test('refusals go to standard error and the rest runs', () => {
  const { status, stdout, stderr } = scalescope(['run', MISTAKES, '--until=90', '--get', 'deployments']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/after 1m30s[^]*reviews: 2 pods Ready[^]*reviews +2\/2/);
  expect(stderr).toContain(`refused: ${MISTAKES}:30: Deployment uploads`);
  expect(stderr).toMatch(/without what was refused.*\n$/);
});

test('a document that does not parse leaves the rest running, but fails a run on assumed load', () => {
  const input = `${deploymentYaml()}\n---\napiVersion: autoscaling/v2\nkind: [\n`;
  const { status, stdout } = scalescope(['run', '-', '--until=10'], input);
  expect([status, stdout]).toEqual([2, expect.stringContaining('web: 1 pod Ready')]);
  const withLoad = `${scenarioYaml('{ apps: { web: { load: 5 } } }')}\n---\n${input}`;
  expect(scalescope(['run', '-', '--until=10'], withLoad).status).toBe(0);
});

test.each([
  {
    name: 'an expectation holds',
    input: expecting('{ at: 1m, series: readyPods/web, equals: 1 }'),
    status: 0,
    says: /imported/,
  },
  {
    name: 'an expectation fails',
    input: expecting('{ at: 1m, series: readyPods/web, atLeast: 2 }'),
    status: 1,
    says: /FAILED.*at least 2; it was 1/,
  },
  {
    name: '--until skips it',
    input: expecting('{ at: 1m, series: readyPods/web, atLeast: 2 }'),
    args: ['--until', '30s'],
    status: 0,
    says: /imported/,
  },
  {
    name: 'its series is misspelt',
    input: expecting('{ at: 1m, series: readypods/web, atMost: 9 }'),
    status: 1,
    says: /mean readyPods\/web/,
  },
  {
    name: 'it lies after the end',
    input: expecting('{ at: 3m, series: nodes, atLeast: 0 }'),
    status: 1,
    says: /ends before/,
  },
  {
    name: 'the file is UTF-16',
    input: Buffer.from(`\uFEFF${deploymentYaml()}`, 'utf16le'),
    status: 0,
    says: /Deployment web: Imported/,
  },
  { name: 'the Scenario is broken', input: expecting('oops'), status: 2, says: /Scenario document was refused/ },
  { name: 'nothing can run', input: 'kind: Service', status: 2, says: /Nothing can run/ },
])('exits with $status when $name', ({ input, args = [], status, says }) => {
  expect(scalescope(['run', '-', ...args], input)).toMatchObject({ status, stderr: expect.stringMatching(says) });
});

test.each([
  { args: ['run', MISTAKES, '--strict'], says: /--strict/ },
  { args: ['run', 'fixtures/cluster/app.yaml', 'package.json'], says: /Nothing ran, because a file could not be read/ },
  { args: ['run'], says: /at least one file/ },
  { args: ['run', 'absent.yaml'], says: /Cannot read absent.yaml: there is no such file/ },
  { args: ['run', 'https://example.com/#s=1.1.500.abc.AAAA'], says: /cut off/ },
  { args: ['run', SCENARIO, '--until', 'soon'], says: /--until: "soon" is not a duration/ },
  { args: ['run', SCENARIO, '--until'], says: /needs a value/ },
  { args: ['run', SCENARIO, '--get', 'nodse'], says: /mean nodes/ },
  { args: ['run', SCENARIO, '--jsno'], says: /mean --json/ },
  { args: ['link', SCENARIO, '--base', 'example'], says: /not a URL/ },
  { args: ['rnu'], says: /mean scalescope run/ },
  { args: ['--port', '70000'], says: /not a port/ },
])('$args is refused in words', ({ args, says }) => {
  expect(scalescope(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(says) });
});

const CLAIM = '{ at: 1m, series: readyPods/web, equals: 1 }';
test.each([
  { name: 'an app', spec: `apps: { wbe: { load: 900 } }, expect: [${CLAIM}]`, says: /wbe.*Did you mean web/ },
  { name: 'an action', spec: `timeline: [{ at: 1s, load: { app: wbe, to: 9 } }], expect: [${CLAIM}]`, says: /wbe/ },
  { name: 'a pod', spec: `timeline: [{ at: 1s, killPod: { pod: wbe-1 } }], expect: [${CLAIM}]`, says: /no Pod wbe-1/ },
  { name: 'a skipped expectation', spec: 'expect: [{ at: 5m, series: readyPods/wbe, atLeast: 1 }]', says: /wbe/ },
])('a misspelt name in $name lets no check pass', ({ spec, says }) => {
  const input = `${deploymentYaml()}\n---\n${scenarioYaml(`{ ${spec} }`)}`;
  const [plain, strict] = [[], ['--strict']].map((args) => scalescope(['run', '-', '--until', '1m', ...args], input));
  expect([plain.status, strict.status, strict.stdout]).toEqual([1, 2, '']);
  expect(plain.stdout).toMatch(says);
  expect(strict.stderr).toMatch(says);
});

test('--json has each app’s figures, the findings, and when a window was at its worst', () => {
  const spec = `{ duration: 2m, timeline: [{ at: 1m, scale: { app: web, replicas: 0 } }],
    expect: [{ from: 10s, series: readyPods/web, atLeast: 1 }] }`;
  const { status, stdout } = scalescope(['run', '-', '--json'], `${deploymentYaml()}\n---\n${scenarioYaml(spec)}`);
  const { summary, findings, expectations } = JSON.parse(stdout);
  expect([status, summary.apps.web.servedPercent]).toEqual([1, 50]);
  expect(expectations).toMatchObject([{ from: 10, holds: false, actual: 0, time: 60 }]);
  expect(findings).toEqual([
    { kind: 'lostRequests', app: 'web', time: 60, text: expect.stringContaining('rests on assumed usage') },
    { kind: 'assumedUsage', app: 'web', time: 0, text: expect.stringContaining('kubectl top pods') },
  ]);
});

test.runIf(existsSync('/dev/full'))('a full disk is named, and is not taken for a failed expectation', () => {
  const full = openSync('/dev/full', 'w');
  const { status, stderr } = spawnSync(process.execPath, [command, 'run', '-', '--json'], {
    input: expecting('{ at: 1m, series: readyPods/web, atLeast: 2 }'),
    stdio: ['pipe', full, 'pipe'],
    encoding: 'utf8',
  });
  closeSync(full);
  expect([status, stderr.match(/scalescope: .*|^ +at .*/gm)]).toEqual([
    2,
    ['scalescope: The output is incomplete: the disk is full.'],
  ]);
});

test('a reader that stops early is named, and changes no verdict', async () => {
  const child = spawn(process.execPath, [command, 'run', SCENARIO, '--json']);
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
  expect([status, stderr.join('')]).toEqual([0, expect.stringMatching(/its reader closed the pipe\.\n$/)]);
});

test('prints its help and version', () => {
  expect(scalescope(['--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('scalescope run FILE') });
  expect(scalescope(['--version']).stdout).toBe(`${version}\n`);
});

test('serves the site and nothing beside it, and says when its port is taken', async () => {
  const server = spawn(process.execPath, [command, '--port', '0']);
  try {
    const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(String(await once(server.stdout, 'data')));
    expect(await (await fetch(url)).text()).toContain('Playground');
    for (const path of ['absent.js', '..%2Fpackage.json', '%']) expect((await fetch(url + path)).status).toBe(404);
    for (const range of ['bytes=10-5', 'bytes=-5', 'bytes=0-1,4-2', 'bytes=99999-', 'pages=x']) {
      const response = await fetch(url, { headers: { range } });
      expect([response.status, await response.text()]).toEqual([200, '<title>Playground</title>']);
    }
    for (const path of ['%00', 'a'.repeat(5000), 'index.html/x']) expect((await fetch(url + path)).status).toBe(404);
    expect(scalescope(['--port', port])).toMatchObject({ status: 2, stderr: expect.stringContaining('in use') });
  } finally {
    server.kill();
  }
});

test('a traffic file is replayed for its whole length, with flags only where it leaves a choice', () => {
  const [app, grafana] = ['fixtures/cluster/app.yaml', 'fixtures/traffic/grafana.csv'];
  const piped = scalescope(
    ['run', app, '-', '--json'],
    Buffer.from('\uFEFFTime\trps\r\n09:00\t10\r\n09:02\t30,5', 'utf16le'),
  );
  const { time, series } = JSON.parse(piped.stdout);
  expect([time, series['load/web'][0], series['load/web'].at(-1)]).toEqual([120, 10, 30.5]);

  const unclear = scalescope(['run', app, grafana]);
  expect([unclear.status, unclear.stdout]).toEqual([2, '']);
  expect(unclear.stderr).toMatch(/"checkout" and "search".*--column NAME/);
  expect(json(app, grafana, '--column', 'search', '--per', 'minute').series['load/web'][0]).toBe(20);
});

const FLASH_SALE = ['tune', 'src/library/examples/flash-sale.yaml', '--until', '10m'];

test('tune finds a candidate, whose file runs alone to the same figures and is never overwritten', () => {
  const out = join(directory, 'best.yaml');
  const args = [...FLASH_SALE, '--vary', 'min-replicas=3,14', '--out', out];
  const { status, stdout } = scalescope([...args, '--json']);
  const { candidates, recommended } = JSON.parse(stdout);
  const best = candidates.find(({ id }) => id === recommended);
  expect([status, best.changes]).toEqual([0, { 'min-replicas': '14' }]);
  expect(json(out).summary).toEqual(best.figures);
  expect(scalescope(args)).toMatchObject({ status: 2, stderr: expect.stringContaining('already exists') });
});

test.each([
  { args: ['--p95', '5', '--vary', 'profile'], status: 1, says: 'Nothing meets the goal.' },
  { args: ['--help'], status: 0, says: '--vary KNOB' },
  { args: ['--served', '120'], status: 2, says: '--served: Use a percentage from 0 to 100' },
  { args: ['--workload', 'wbe'], status: 2, says: 'Those are: web and api.' },
  { args: ['--vary', 'constructor'], status: 2, says: 'web has no knob "constructor"' },
  { args: ['--vary', 'machine-type=e2-standrd-4'], status: 2, says: 'Did you mean e2-standard-4?' },
])('tune $args exits with $status', ({ args, status, says }) => {
  const result = scalescope([...FLASH_SALE, ...args]);
  expect(result.stdout + result.stderr).toContain(says);
  expect(result.status).toBe(status);
});

test.each([
  { name: 'a lesson passes', args: ['src/library/lessons/hpa-formula.yaml'], status: 0, says: 'ok: step 4' },
  {
    name: 'a challenge fails untouched',
    args: ['src/library/challenges/blind-hpa.yaml'],
    status: 1,
    says: 'not solved',
  },
  {
    name: 'a challenge passes with its solution',
    args: ['src/library/challenges/blind-hpa.yaml', '--solution'],
    status: 0,
    says: 'is solved',
  },
])('$name', ({ args, status, says }) => {
  expect(scalescope(['run', ...args])).toMatchObject({ status, stdout: expect.stringContaining(says) });
});

test('tune --all exports its changes with a report, whose own command gives it again', () => {
  const out = join(directory, 'change');
  const input = `${deploymentYaml()}\n---\n${scenarioYaml('{ duration: 5m, cluster: { nodePools: [{ name: main, nodes: 5 }] } }')}`;
  expect(scalescope(['tune', '-', '--all', '--skip', 'mode', '--export', out], input).status).toBe(0);
  const text = (name: string): string => readFileSync(join(out, name), 'utf8');
  expect(text('cluster-changes.sh')).toContain('node-pools update main');
  expect(text('cluster.tf')).toContain('# CHANGED from "e2-standard-4"');
  const args = /^scalescope (.*)$/m.exec(text('report.md'))[1].split(' ').with(1, join(out, 'today.yaml'));
  expect(scalescope([...args, '--markdown']).stdout.split('### Check')[0]).toBe(
    text('report.md').split('### Check')[0],
  );
  expect(scalescope(['run', SCENARIO, '--export', out]).stderr).toContain('is not empty');
});
