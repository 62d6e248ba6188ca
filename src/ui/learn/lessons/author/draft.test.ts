import { expect, test, vi } from 'vitest';
import { english } from '../../../../text/catalog';
import { blankDraft, findErrors } from './draft';
import { keepAuthorDraft } from './draft-store';

const stored = vi.hoisted(() => {
  const written: string[] = [];
  const area = { setItem: (_key, value) => written.push(value), removeItem() {} };
  vi.stubGlobal('localStorage', area).stubGlobal('sessionStorage', area).stubGlobal('addEventListener', vi.fn());
  return written;
});
vi.mock('../../../state/engine', () => ({}));

const secret = { apiVersion: 'v1', kind: 'Secret', data: { password: 'MARKER' } };

test.each([
  ['YAML', 'kind: Secret\nstringData:\n  password: MARKER'],
  ['JSON', JSON.stringify(secret)],
  ['one line', 'apiVersion: v1 data: password: MARKER kind: Secret'],
  ['single quotes', "kind: 'Secret'\ndata:\n  password: MARKER"],
])('a Secret pasted as %s is refused in every field of the form, and not stored', (_, pasted) => {
  const blank = blankDraft(0, 600);
  const texts = { title: pasted, intro: pasted, hints: pasted, explain: pasted };
  const draft = { ...blank, ...texts, notes: [{ ...blank.notes[0], text: pasted }] };
  const refused = (kind) =>
    Object.entries(findErrors({ ...draft, kind }, english)).flatMap(([field, error]) =>
      error === english.lessons.author.holdsSecret ? field : [],
    );
  expect(refused('lesson')).toEqual(['notes.0.text', 'title', 'intro']);
  expect(refused('challenge')).toEqual(['notes.0.text', ...Object.keys(texts)]);
  keepAuthorDraft(draft);
  expect(stored.join()).toContain('"served":"99"');
  expect(stored.join()).not.toContain('MARKER');
});

test('a lesson may mention Secrets', () => {
  const draft = { ...blankDraft(0, 600), title: 'Why kind: Secret is ignored' };
  expect(findErrors(draft, english).title).toBeUndefined();
});

test('a goal may be typed at full width', () => {
  expect(findErrors({ ...blankDraft(0, 600), kind: 'challenge', served: '９９．５' }, english).served).toBeUndefined();
});
