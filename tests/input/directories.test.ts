import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readFiles } from '../../src/cli/files';
import { encodeLink } from '../../src/scenario/link';
import { readScenario } from '../../src/scenario/read';
import { commandText } from '../../src/text/command-catalog';
import { describeNote } from '../../src/text/explain/input';
import { deploymentYaml, read, scenarioYaml } from './support';

function directoryOf(files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), 'scalescope-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

async function readPaths(...paths: string[]) {
  const result = readScenario(await readFiles(paths, commandText));
  return { ...result, report: result.notes.map((note) => describeNote(note, commandText)).join('\n') };
}

const web = { 'web.yaml': deploymentYaml() };

test('every file of a directory is read or named', async () => {
  const files = {
    ...web,
    'x.yaml/deep/billing.yml': deploymentYaml('billing'),
    'data/web.csv': 'time,rps\n0,30\n60,30',
    'data/top.txt': 'NAME  CPU(cores)  MEMORY(bytes)\nweb-5d8f7c9b6d-abcde  50m  77Mi',
    'README.md': deploymentYaml('example'),
    'package.json': '{ "name": "shop", "dependencies": { "a": "^1.2.3" } }',
    'notes.txt': 'Ask Ops first.',
    'cloudbuild.yaml': 'steps: []',
    'empty.yaml': '',
    'owners.csv': 'app,team\nweb,shop',
  };
  const root = directoryOf({ ...files, '.git/a.yaml': deploymentYaml('hidden') });
  symlinkSync(root, join(root, 'data/up'), 'junction');
  const { scenario, report, traffic } = await readPaths(root, join(root, 'data/web.csv'));
  expect(scenario.manifests.map(({ metadata }) => metadata.name)).toEqual(['web', 'billing']);
  expect([scenario.apps.web.memory, traffic.length]).toEqual(['77Mi', 1]);
  for (const path of [...Object.keys(files), '.git']) expect(report).toContain(join(root, path));
});

test.each([
  [
    { 'prod/kustomization.yaml': 'resources: [../web.yaml]\nreplicas: []' },
    /kustomization\.yaml: .*`kubectl kustomize \.`/,
  ],
  [
    { 'c/Chart.yaml': 'name: c', 'c/templates/a.yaml': '{{ if }}', 'c/values.yaml': 'a: 1' },
    /Chart\.yaml: .*`helm template \.`/,
  ],
  [{ 'main.tf': 'resource "google_container_cluster" "a" {}' }, /terraform show -json/],
  [{ 'metrics.json': '{ "rows": [[1, 20], [2, 30]] }' }, /metrics\.json:1: This is not a Kubernetes object/],
  [{ 'prices.csv': 'sku,price\na,10\nb,20\nc,30\nd,40' }, /prices\.csv: No traffic was found/],
  [{ 'plan.xlsm': 'PK\0\0' }, /plan\.xlsm: This is a spreadsheet/],
  [{ 'api.yaml': 'apiVersion: v1\nkind: [' }, /api\.yaml:2: This is not valid YAML/],
])('%o is named, and stops a run on assumed load only', async (files, says) => {
  const assumed = await readPaths(directoryOf({ ...web, ...files }));
  expect([assumed.scenario, assumed.unread.length]).toEqual([null, 1]);
  expect(assumed.report).toMatch(says);
  const load = { 's.yaml': scenarioYaml('{ apps: { web: { load: 5 } } }') };
  expect((await readPaths(directoryOf({ ...web, ...files, ...load }))).scenario.apps.web.load).toBe(5);
});

test('a load that is only worked out from kubectl top counts as assumed', async () => {
  const top = 'NAME  CPU(cores)  MEMORY(bytes)\nweb-5d8f7c9b6d-abcde  50m  77Mi';
  const root = directoryOf({ ...web, 'top.txt': top, 'load.json': '{ "rows": [[1, 20], [2, 30]] }' });
  expect((await readPaths(root)).unread).toEqual([join(root, 'load.json')]);
});

test('a kustomization that only lists files does not stop them from running', async () => {
  const { scenario, report } = await readPaths(directoryOf({ ...web, 'kustomization.yaml': 'resources: [web.yaml]' }));
  expect(scenario.manifests).toHaveLength(1);
  expect(report).toContain('kubectl kustomize');
});

test.each([
  ['apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources: [a.yaml]', 'kubectl kustomize'],
  ['apiVersion: v2\nname: web\nversion: 1.0.0', 'helm template'],
  ['module "gke" {\n  source = "x"\n}', 'terraform show -json'],
  ['https://example.com/#s=1.1.500.abc.AAAA', 'cut off'],
])('pasted, %j is recognised by its text', (text, says) => {
  expect(read(text).said('refused')).toEqual([expect.stringContaining(says)]);
});

test('a file that holds a share link opens it', () => {
  const { scenario } = read(deploymentYaml());
  expect(read(`https://example.com/#${encodeLink({ scenario, time: 0 })}\r\n`).scenario).toEqual(scenario);
});

test('what the system cannot read is named', async () => {
  const root = directoryOf(web);
  symlinkSync(join(root, 'gone'), join(root, 'a.yaml'), 'junction');
  await expect(readPaths(root)).rejects.toThrow(/Cannot read \S+a\.yaml: there is no such file/);
});
