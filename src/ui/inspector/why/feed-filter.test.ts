import { expect, test } from 'vitest';
import type { Decision } from '../../../engine/history/decision';
import { filterFeed, NO_FILTER } from './feed-filter';

const decisions = [
  ['HPA', 'workload', 'web', true],
  ['HPA', 'workload', 'web-api', false],
  ['Scheduler', 'pod', 'web-x7k2p', false],
  ['VPA', 'pod', 'web-api-m4qd2', true],
  ['CA', 'pool', 'main', true],
  ['CA', 'node', 'main-1', false],
  ['CA', 'node', 'main-spot-1', true],
].map(([controller, kind, name, acted], id) => ({ id, controller, subject: { kind, name }, acted }) as Decision);

test.each([
  { name: 'shows everything, newest first', filter: {}, ids: [6, 5, 4, 3, 2, 1, 0] },
  { name: 'keeps one autoscaler', filter: { controller: 'HPA' }, ids: [1, 0] },
  { name: 'hides decisions to do nothing', filter: { actionsOnly: true }, ids: [6, 4, 3, 0] },
  { name: 'keeps a workload and its own pods', filter: { subject: { kind: 'workload', name: 'web' } }, ids: [2, 0] },
  { name: 'keeps a pool and its own nodes', filter: { subject: { kind: 'pool', name: 'main' } }, ids: [5, 4] },
  { name: 'keeps one node', filter: { subject: { kind: 'node', name: 'main-1' } }, ids: [5] },
  { name: 'combines filters', filter: { controller: 'CA', actionsOnly: true }, ids: [6, 4] },
] as const)('the feed $name', ({ filter, ids }) => {
  const kept = filterFeed(decisions, { ...NO_FILTER, ...filter }, ['web', 'web-api'], ['main', 'main-spot']);
  expect(kept.map(({ id }) => id)).toEqual(ids);
});

const syncs = [
  ['web', 'DesiredWithinRange', false],
  ['web', 'SuccessfulRescale', true],
  ['web', 'DesiredWithinRange', false],
  ['api', 'DesiredWithinRange', false],
  ['web', 'DesiredWithinRange', false],
  ['web', 'ScaleDownStabilized', false],
].map(
  ([name, reason, acted], id) =>
    ({ id, controller: 'HPA', subject: { kind: 'workload', name }, reason, acted }) as Decision,
);

test.each([
  { name: 'keeps only the latest of an HPA’s restatements', filter: {}, ids: [5, 4, 3, 1, 0] },
  { name: 'shows every restatement to someone who asks', filter: { controller: 'HPA' }, ids: [5, 4, 3, 2, 1, 0] },
] as const)('the feed $name', ({ filter, ids }) => {
  expect(filterFeed(syncs, { ...NO_FILTER, ...filter }, ['web', 'api'], []).map(({ id }) => id)).toEqual(ids);
});
