import { expect, test } from 'vitest';
import { decodeLink, encodeLink } from '../scenario/link';
import { EMPTY_SCENARIO } from '../scenario/scenario';
import { areRelated, originOf } from './export-origin';

const hpa = (maxReplicas: number) => ({
  apiVersion: 'autoscaling/v2',
  kind: 'HorizontalPodAutoscaler',
  metadata: { name: 'web' },
  spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas },
});
const imported = (at: number, apply: object) => ({ at, by: 'user', imported: true, apply });
const scenarioOf = (fields: object) => ({ ...EMPTY_SCENARIO, ...fields });
const realObjects = (fields: object, present: object[], time?: number, origin = null) =>
  originOf({ scenario: scenarioOf(fields), past: [], origin }, present, time).manifests;

test('an object that was added by an import and then removed is still in the real cluster, also by its link', () => {
  const timeline = [imported(60, hpa(5)), { at: 90, by: 'user', delete: { kind: hpa(5).kind, name: 'web' } }];
  const { scenario } = decodeLink(encodeLink({ scenario: scenarioOf({ timeline }), time: 0 }));
  expect(realObjects(scenario, [], 100)).toEqual([hpa(5)]);
});

test('an object that the run has yet to import is not taken to be removed', () => {
  const timeline = [imported(60, hpa(5))];
  expect(realObjects({ timeline }, [], 30)).toEqual([]);
  expect(realObjects({ timeline }, [], 30, scenarioOf({ manifests: [hpa(5)] }))).toEqual([]);
});

test("before an import, an example's object is not written over the real one", () => {
  const example = { name: 'flash-sale', manifests: [hpa(5)], timeline: [imported(60, hpa(9))] };
  expect(realObjects(example, [hpa(5)], 30)).toEqual([hpa(5)]);
  expect(realObjects(example, [hpa(5)], 30, scenarioOf({ manifests: [hpa(9)] }))).toEqual([hpa(5)]);
});

test('an autoscaler that was made in the page is new', () => {
  expect(realObjects({ timeline: [{ at: 60, by: 'user', apply: hpa(5) }] }, [hpa(5)])).toEqual([]);
});

test.each([
  ['mine', hpa(5)],
  ['flash-sale', hpa(9)],
])('an import is a change to an object of %s only if that was a real one', (name, real) => {
  expect(realObjects({ name, manifests: [hpa(5)], timeline: [imported(60, hpa(9))] }, [hpa(9)])).toEqual([real]);
});

test('scenarios are related by their name and a workload, or by all their apps', () => {
  const run = (name: string, workloads: string[], load = 1) =>
    scenarioOf({
      name,
      apps: { web: { load } },
      manifests: workloads.map((each) => ({ kind: 'Deployment', metadata: { name: each } })),
    });
  expect(areRelated(run('a', ['web']), run('a', ['web', 'api'], 2))).toBe(true);
  expect(areRelated(run('a', ['web']), run('b', ['web']))).toBe(true);
  expect(areRelated(run('a', ['web']), run('a', ['api']))).toBe(false);
  expect(areRelated(run('a', ['web']), run('b', ['web'], 2))).toBe(false);
  expect(areRelated(run('a', ['web']), run('b', ['web', 'api']))).toBe(false);
});
