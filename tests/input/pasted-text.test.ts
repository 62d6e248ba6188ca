import { dump, load } from 'js-yaml';
import { expect, test } from 'vitest';
import { deploymentYaml, hpaYaml, read, scenarioYaml } from './support';

const objects = [load(deploymentYaml()), load(hpaYaml())];
objects[0].spec.template.metadata.annotations = { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' };
const [web, hpa] = objects.map((each) => dump(each).replaceAll("'", '"'));
const both = `${web}---\n${hpa}`;
const [webJson, hpaJson] = objects.map((each) => JSON.stringify(each, null, 2));
const [webList, hpaList] = objects.map((each) => dump({ apiVersion: 'v1', items: [each], kind: 'List', metadata: {} }));
const prefixed = (text: string, prefix: string) => text.replace(/^(?=.)/gm, prefix);
const clean = read(both).scenario;

test.each([
  ['two objects', web + hpa],
  ['two lists', webList + hpaList],
  ['a list and an object', webList + hpa],
  ['JSON objects', `${webJson}\n${hpaJson}`],
  ['JSON objects on one line', objects.map((each) => JSON.stringify(each)).join('')],
  ['JSON objects with a comma', `${webJson},\n${hpaJson}`],
  ['JSON and then YAML', `${webJson}\n${hpa}`],
  ['YAML and then JSON', web + hpaJson],
  ...[
    '$ ',
    '% ',
    '# ',
    '',
    'me@cloudshell:~ (proj)$ ',
    '[me@host k8s]$ ',
    'root@node:/srv# ',
    'me@Mac k8s % ',
    '(venv) me@host:~$ ',
    'PS C:\\Users\\me> ',
    'C:\\Users\\me>',
    '➜  k8s git:(main) ✗ ',
  ].map((prompt) => [
    `the prompt "${prompt}"`,
    `${prompt}kubectl get deploy\n${webList}${prompt}kubectl get hpa\n${hpaJson}\n${prompt}`,
  ]),
  ['a command of two lines', `$ kubectl get deploy \\\n  -o yaml\n${both}`],
  ['a code fence', `\`\`\`yaml\n${both}\`\`\``],
  ['an indented code fence', prefixed(`~~~yaml\n${both}~~~`, '   ')],
  ['a heredoc', `cat <<EOF | kubectl apply -f -\n${both}EOF\ndeployment.apps/web created`],
  ['a heredoc as it was typed', `$ kubectl apply -f - <<'END'\n${prefixed(`${both}END`, '> ')}`],
  ['indentation', prefixed(both, '    ')],
  ['indentation but for the first line', prefixed(both, '    ').trimStart()],
  ['colours', both.replace(/^(\w+):/gm, '\u001B[36m$1\u001B[0m:')],
  ['a warning', `Warning: autoscaling/v2beta2 is deprecated; use: v2\n${both}`],
  ['a warning inside a document', both.replace('\nspec:\n', '\nspec:\nW0314 09:00:00.1 12 gcp.go:120] old plugin\n')],
  [
    "Helm's dry run",
    `NAME: web\nSTATUS: pending-install\nUSER-SUPPLIED VALUES:\nreplicas: 2\n\nHOOKS:\nMANIFEST:\n---\n${both}\nNOTES:\n1. Run:\n  export A=$(kubectl get pods)\nurl: x`,
  ],
])('reads %s as the clean text, with no warning', (_, text) => {
  const { scenario, said } = read(text);
  expect([...said('refused'), ...said('warning')]).toEqual([]);
  expect(scenario).toEqual(clean);
});

test.each([
  ['no-break spaces', both.replaceAll(' ', '\u00A0'), /^f:1: No-break spaces/],
  ['one no-break space', both.replace('  maxReplicas', ' \u00A0maxReplicas'), /No-break spaces/],
  ['curly quotes', both.replace('"false"', '“false”').replace('100m', '‘100m’'), /Curly quotes/],
  ['one curly quote', both.replace('"false"', '"false”'), /Curly quotes/],
  ['JSON in curly quotes', `${webJson.replace(/"(.*?)"/g, '“$1”')}\n${hpaJson}`, /^f:2: Curly quotes/],
  ['prose', `Here is my app:\n\n\`\`\`\n${web}\`\`\`\n\`\`\`\n${hpa}\`\`\``, /^f:1: Skipped 1 line of text/],
  ['a file name as a heading', `${web}\nhpa.yaml:\n${hpa}`, /Skipped 1 line of text/],
  ['a heading in bold', `${web}\n**The HPA**\n${hpa}`, /Skipped 1 line of text/],
  ['a table', `${web}NAME  READY\nweb   3/3\n${hpa}`, /Skipped 2 lines of text/],
  ['an error', `${both}error: the server doesn't have a resource type "vpa"`, /printed an error/],
  ['a maximum that means none', both.replace('maxReplicas: 9', 'maxReplicas: 2147483647'), /read as 500,000/],
])('reads text with %s, and says so', (name, text, warning) => {
  const { scenario, said } = read(text);
  expect([said('refused'), said('warning')]).toEqual([[], [expect.stringMatching(warning)]]);
  if (name.includes('maximum')) expect(scenario.manifests[1].spec.maxReplicas).toBe(500_000);
  else expect(scenario).toEqual(clean);
});

test('skipped lines are named by their place, and never quoted', () => {
  const { notes, said } = read(`$ kubectl --token MARKER get all\n${web}NOTES:\nPassword: MARKER`);
  expect(said('skipped')).toEqual([
    'f:1: Skipped 1 line of shell commands.',
    `f:${web.split('\n').length + 1}: Skipped 2 lines of Helm's status and notes.`,
  ]);
  expect(JSON.stringify(notes)).not.toContain('MARKER');
});

test('a stray line inside a document costs the document, and does not cut it short', () => {
  const { scenario, said } = read(web.replace('          resources:', 'wrapped text\n          resources:'));
  expect([scenario, said('refused')]).toEqual([null, [expect.stringContaining('not valid YAML')]]);
});

test('a full-width space is named', () => {
  expect(read(web.replace('  selector', '\u3000selector')).said('warning')).toEqual([
    expect.stringContaining('full-width'),
  ]);
});

test('what a ConfigMap or a description holds is left alone', () => {
  const script = 'kind: ConfigMap\ndata:\n  a: |\n    $ kubectl get pods\n    ```\n    ---\n    EOF\n  b: “x”, “y”\n';
  const description = 'Press: “Spike now”, then wait';
  const settings = dump({ ...load(scenarioYaml('{}')), metadata: { name: 'a', description } });
  const { said } = read(script, settings, web);
  expect([said('refused'), said('warning'), said('skipped').length]).toEqual([[], [], 1]);
});

test('manifests, gcloud, top and traffic are all read from one paste', () => {
  const cluster =
    'addonsConfig: {}\nname: c\nnodePools:\n- name: big\n  initialNodeCount: 2\n  config: { machineType: e2-standard-8 }\nselfLink: x\n';
  const top = '$ kubectl top pods\nNAME  CPU(cores)  MEMORY(bytes)\nweb-5d8f7c9b6d-abcde  50m  77Mi\n';
  const { scenario, said } = read(`${web}${cluster}${hpa}${top}$ cat rps.csv\ntime,rps\n0,29\n60,30\n`);
  expect(said('refused')).toEqual([]);
  expect(scenario.manifests).toHaveLength(2);
  expect(scenario.cluster.nodePools.map(({ name }) => name)).toEqual(['big']);
  expect(scenario.apps.web.memory).toBe('77Mi');
  expect(scenario.apps.web.load.points.map(([, rate]) => rate)).toEqual([29, 30]);
});

test('memory as the API server writes 1.2Gi is no slip, but 512m is', () => {
  const warnings = (memory: string) =>
    read(deploymentYaml('web', `resources: { requests: { memory: ${memory} } }`)).said('warning');
  expect(warnings('1288490188800m')).toEqual([]);
  expect(warnings('512m')).toEqual([expect.stringContaining('512Mi was probably meant')]);
});
