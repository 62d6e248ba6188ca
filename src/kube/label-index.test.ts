import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indexByLabel, indexBySelector } from './label-index';
import { matchesSelector } from './selectors';

const namespace = fc.constantFrom('default', 'shop');
const key = fc.constantFrom('app', 'tier', 'constructor');
const value = fc.constantFrom('a', 'b', '');
const labels = fc.dictionary(key, value);
const operator = fc.constantFrom('In' as const, 'NotIn' as const, 'Exists' as const, 'DoesNotExist' as const);
const selector = fc.record(
  {
    matchLabels: fc.dictionary(key, value, { maxKeys: 2 }),
    matchExpressions: fc.array(fc.record({ key, operator, values: fc.array(value) }), { maxLength: 2 }),
  },
  { requiredKeys: [] },
);

test('both indexes find what trying every pair finds, in the same order', () => {
  fc.assert(
    fc.property(
      fc.array(fc.record({ namespace, labels })),
      fc.array(fc.record({ namespace, selector })),
      (pods, rules) => {
        const selects = (rule: (typeof rules)[number], pod: (typeof pods)[number]): boolean =>
          rule.namespace === pod.namespace && matchesSelector(rule.selector, pod.labels);
        const [podsOf, rulesOf] = [indexByLabel(pods), indexBySelector(rules)];
        for (const rule of rules)
          expect(podsOf(rule.namespace, rule.selector)).toEqual(pods.filter((pod) => selects(rule, pod)));
        for (const pod of pods) expect(rulesOf(pod)).toEqual(rules.filter((rule) => selects(rule, pod)));
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test('selectors that share one label are told apart by their other', () => {
  let reads = 0;
  const rules = Array.from({ length: 500 }, (_, index) => ({
    namespace: 'default',
    get selector() {
      reads++;
      return { matchLabels: { team: 'shop', app: `app-${index}` } };
    },
  }));
  const rulesOf = indexBySelector(rules);
  reads = 0;
  const found = rulesOf({ namespace: 'default', labels: { team: 'shop', app: 'app-7' } });
  expect(reads).toBeLessThanOrEqual(2);
  expect(found.map((rule) => rules.indexOf(rule))).toEqual([7]);
});
