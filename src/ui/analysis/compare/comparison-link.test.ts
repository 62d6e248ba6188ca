import { expect, test } from 'vitest';
import { decodeLink, encodeLink } from '../../../scenario/link';
import { EMPTY_SCENARIO } from '../../../scenario/scenario';
import { decodeComparison, encodeComparison, hasComparison } from './comparison-link';

const pinned = {
  baseline: { ...EMPTY_SCENARIO, seed: 7 },
  baselineOrigin: { ...EMPTY_SCENARIO, seed: 6 },
  seconds: 900,
  latencyGoalMs: 250,
  traffic: 'own',
  fromStart: true,
} as const;
const current = encodeLink({ scenario: { ...EMPTY_SCENARIO, seed: 8 }, time: 30 });
const link = `https://example.test/#${encodeComparison(pinned, current)}`;

test('a link holds both runs and how they were compared', () => {
  expect(decodeComparison(link)).toEqual({ ok: true, ...pinned });
  expect(decodeLink(link)).toMatchObject({ scenario: { seed: 8 }, time: 30 });
  expect([hasComparison(link), hasComparison(`#${current}`)]).toEqual([true, false]);
});

test.each([
  { name: 'cut inside the baseline', text: link.slice(0, -9), reason: 'cut-off' },
  { name: 'cut before the baseline', text: link.split('&b=')[0], reason: 'cut-off' },
  { name: 'of a later format', text: link.replace('c=1.', 'c=2.'), reason: 'newer' },
  { name: 'with an unknown option', text: link.replace('.own.', '.constructor.'), reason: 'damaged' },
  { name: 'of endless length', text: link.replace('.900.', '.999999999.'), reason: 'too-large' },
])('a link $name is refused as $reason', ({ text, reason }) => {
  expect(decodeComparison(text)).toEqual({ ok: false, reason });
});
