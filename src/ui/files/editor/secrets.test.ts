import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadAll } from 'js-yaml';
import { readScenario } from '../../../scenario/read';
import { writeScenario } from '../../../scenario/write';
import { withoutSecrets } from './secrets';

const read = (path: string) => readFileSync(path, 'utf8');
const rewrite = (text: string) => writeScenario(readScenario([{ name: 'a.yaml', text }]).scenario);
const WRITTEN = rewrite(read('fixtures/formats/scenario-v1.yaml'));

const SECRET = `apiVersion: v1
data:
  name: MARKER-1
  password: "a #MARKER-2"
  tls.key: |
    MARKER-3

    key: MARKER-4
kind: Secret
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"v1","data":{"name":"MARKER-5"},"kind":"Secret"}
  name: db
stringData: { value: MARKER-6 }`;
const [parsed] = loadAll(SECRET);

const PASTES = {
  'a Secret': SECRET,
  'a Secret that is commented out': SECRET.replace(/^/gm, '# '),
  'a Secret in a List': `kind: List\nitems:\n- ${SECRET.replaceAll('\n', '\n  ')}`,
  'a Secret with tabs': SECRET.replaceAll('  ', '\t'),
  'a Secret that lost its indentation': 'kind: Secret\ndata:\nname: MARKER',
  JSON: JSON.stringify(parsed, null, 2),
  'one line of JSON': JSON.stringify(parsed),
  'only the data': '  password: MARKER\n  tls.key: |\n    MARKER',
  'a ConfigMap': 'kind: ConfigMap\ndata:\n  image: MARKER',
  'env and args': 'env:\n- name: A\n  value: MARKER\nargs:\n- MARKER\ncommand: [sh, MARKER]',
  'env entries alone': '- name: A\n  value: MARKER\n- { name: B, value: MARKER }',
  'env in flow style': '- { name: c, env: [{ name: A,\n    key: MARKER }] }',
  'a command': 'kubectl create secret generic db --from-literal=password=MARKER',
  'kubectl describe': 'Data\n====\ntoken:      MARKER',
  'a key file': '-----BEGIN PRIVATE KEY-----\nMARKER\n-----END PRIVATE KEY-----',
};

test.each(Object.entries(PASTES))('%s is left out wherever it lands, also when it is cut short', (_, paste) => {
  const lines = WRITTEN.split('\n');
  const place = fc.record({ line: fc.nat(lines.length), end: fc.nat(paste.length), apart: fc.boolean() });
  fc.assert(
    fc.property(place, ({ line, end, apart }) => {
      for (const pasted of [paste, paste.slice(0, end)]) {
        const text = lines.toSpliced(line, 0, apart ? `---\n${pasted}\n---` : pasted).join('\n');
        const kept = withoutSecrets(text, WRITTEN);
        expect(kept).not.toContain('MARKER');
        expect(kept.split('\n').filter((each) => lines.includes(each)).length).toBeGreaterThanOrEqual(lines.length);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each(readdirSync('fixtures/manifests').filter((name) => /\.(yaml|json)$/.test(name)))(
  'the secrets in %s are left out',
  (name) => expect(withoutSecrets(read(`fixtures/manifests/${name}`), '')).not.toContain('MARKER-'),
);

test.each([
  'spec:\n  duration: 1hours or so',
  'spec:\n  seed: [',
  'spec:\n  replcas: 3',
  'timeline:\n  - sca',
  '# TODO: check\n  seed: 2',
  '# Remember: the peak is at noon\napps:\n  shop: { load: 5, memory: 1Gi } # mine',
  'labels:\n  team: payments\nnodeSelector: { disk: ssd }',
  'tolerations:\n- key: team\n  value: payments',
  'say: |\n  First: watch the pods.\n  Then the nodes.',
])('%j is kept as typed', (text) => expect(withoutSecrets(text, '')).toBe(text));

test('a whole scenario that is typed anew is kept', () => expect(withoutSecrets(WRITTEN, '')).toBe(WRITTEN));

test('a field that is commented out takes no live lines with it', () => {
  expect(withoutSecrets('# token: MARKER\n  seed: 2', '')).toBe('# token: # (not kept)\n  seed: 2');
});

test('what follows a Secret is kept, and the gap is marked', () => {
  const text = 'kind: Secret\ndata:\n  a: MARKER\n---\nkind: Pod\nenv: [MARKER]\nimage: mine';
  expect(withoutSecrets(text, '')).toBe('kind: Secret\n# (not kept)\n---\nkind: Pod\nenv: # (not kept)\nimage: mine');
});
