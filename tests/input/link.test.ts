import { expect, test } from 'vitest';
import { decodeLink, encodeLink, hasLink, packLink } from '../../src/scenario/link';
import { toScenarioDocument } from '../../src/scenario/scenario-document';
import { deploymentYaml, fixture, read } from './support';
import { load } from 'js-yaml';

const file = fixture('formats/scenario-v1.yaml');
const { scenario } = read(file);
const link = encodeLink({ scenario, time: 600 });
const holding = (...documents: unknown[]) => packLink(JSON.stringify({ time: 0, documents }));
const settings = toScenarioDocument(scenario);

test('a file of format 1 still loads', () => {
  expect(read(file).notes.filter(({ severity }) => severity !== 'imported')).toEqual([]);
  expect(scenario).toMatchObject({ name: 'format-1', seed: 7, duration: 1800, history: 86_400 });
  expect(scenario.timeline[1]).toEqual({ at: 300, by: 'user', scale: { app: 'web', replicas: 3 } });
});

test('a link of format 1 still opens, as the same scenario', () => {
  expect(decodeLink(fixture('formats/link-v1.txt'))).toMatchObject({ ok: true, scenario, time: 600 });
});

test('a link carries an origin for little more, and refuses one that is not valid', () => {
  const origin = { ...scenario, timeline: [], seed: 2 };
  const [plain, link] = [encodeLink({ scenario, time: 0 }), encodeLink({ scenario, time: 0, origin })];
  expect(decodeLink(link)).toMatchObject({ ok: true, scenario, origin });
  expect(link.length).toBeLessThan(1.2 * plain.length);
  const invalid = encodeLink({ scenario, time: 0, origin: { ...origin, manifests: [{ kind: 'Deployment' }] } });
  expect(decodeLink(invalid)).toEqual({ ok: false, reason: 'damaged' });
});

test('three workloads, an HPA, two pools and fifteen actions stay well under 2,000 characters', () => {
  const ordinary = read(file, fixture('manifests/01-demo-bundle.yaml')).scenario;
  expect(encodeLink({ scenario: ordinary, time: 600 }).length).toBeLessThan(1700);
});

test.each([
  { name: 'punctuation after it', text: `https://example.com/#${link}).` },
  { name: 'a line break in it', text: `${link.slice(0, 70)}\r\n${link.slice(70)}` },
])('a link opens with $name', ({ text }) => {
  expect(decodeLink(text)).toEqual({ ok: true, scenario, time: 600, engineDiffers: false });
});

test('a link says when another engine made it', () => {
  expect(decodeLink(link.replace(/^s=1\.\d+/, 's=1.999'))).toMatchObject({ ok: true, engineDiffers: true });
});

test('a link is known as cut off wherever it is cut', () => {
  for (let end = 2; end < link.length; end++)
    expect(decodeLink(link.slice(0, end))).toEqual({ ok: false, reason: 'cut-off' });
});

test.each([
  { name: 'an ellipsis for its end', text: `${link.slice(0, 99)}…`, reason: 'cut-off' },
  {
    name: 'a changed character',
    text: `${link.slice(0, 99)}${link[99] === 'A' ? 'B' : 'A'}${link.slice(100)}`,
    reason: 'damaged',
  },
  { name: 'a foreign character', text: `${link.slice(0, 99)}!${link.slice(100)}`, reason: 'damaged' },
  { name: 'something other than JSON', text: packLink('hello'), reason: 'damaged' },
  { name: 'an invalid manifest', text: holding(settings, { kind: 'Deployment' }), reason: 'damaged' },
  { name: 'a later format', text: 's=2.anything', reason: 'newer' },
  {
    name: "a later engine's kind",
    text: holding(settings, { kind: 'New' }).replace(/^s=1\.\d+/, 's=1.999'),
    reason: 'newer',
  },
  { name: 'over 20 MB inside', text: packLink(' '.repeat(20_000_001)), reason: 'too-large' },
  { name: 'too long a duration', text: holding({ ...settings, spec: { duration: '401d' } }), reason: 'too-large' },
])('a link with $name is $reason', ({ text, reason }) => {
  expect(decodeLink(text)).toEqual({ ok: false, reason });
});

test('a hand-made link cannot bring env values in', () => {
  const result = decodeLink(holding(settings, load(deploymentYaml('web', 'env: [{ name: A, value: MARKER }]'))));
  expect(result.ok).toBe(true);
  expect(JSON.stringify(result)).not.toContain('MARKER');
});

test('another fragment is not a link', () => {
  expect([hasLink(`https://example.com/#${link}`), hasLink('https://example.com/?s=1#top')]).toEqual([true, false]);
});
