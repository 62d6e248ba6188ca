import { expect, test } from 'vitest';
import { caching } from '../../src/engine/base/caching';
import { copyWorld } from '../../src/engine/checkpoint/checkpoint';
import { runHash } from '../../src/engine/run-hash';
import { advance, startRun } from '../../src/engine/simulation';
import { OWN_RECORDINGS } from './replay';
import { readCase } from './suites/scenario';
import { check, readCases } from './suites/whole-runs';

const cases = readCases(OWN_RECORDINGS);

test.each([
  ['spike', 'averageUtilization: 60', 'averageUtilization: 65'],
  ['spike', 'startup: 22s', 'startup: 37s'],
  ['slow-start', 'warmup: 112s', 'warmup: 67s'],
  ['rollout-scale-up', 'maxSurge: 2', 'maxSurge: 4'],
  ['preemption', 'value: 1000', 'value: 10'],
  ['drain-pdb', 'maxUnavailable: 1', 'maxUnavailable: 2'],
  ['noexecute', 'tolerationSeconds: 60', 'tolerationSeconds: 90'],
  ['cron-forbid-deadline', 'startingDeadlineSeconds: 55', 'startingDeadlineSeconds: 90'],
  ['job-policy-fail', 'values: [137]', 'values: [1]'],
  ['progress-deadline', 'progressDeadlineSeconds: 120', 'progressDeadlineSeconds: 150'],
])('the comparison catches %s with %s changed to %s', (name, from, to) => {
  const recorded = cases.find(({ id }) => id === name);
  expect(() => check({ ...recorded, scenario: recorded.scenario.replace(from, to) })).toThrow(
    /Kubernetes .*; Scalescope/,
  );
});

test.each(cases.filter(({ id }) => /^(job|cron|quota)/.test(id)))(
  '$id is the same with no skipped pass, and from checkpoints',
  ({ scenario: text, until }) => {
    const scenario = readCase(text);
    const hashOf = (enabled, between) => {
      caching.enabled = enabled;
      let world = startRun(scenario);
      for (let time = 0; time <= until; time += 40) advance((world = between(world)), scenario.timeline, time);
      caching.enabled = true;
      return [runHash(world), world.history.events];
    };
    expect(hashOf(false, copyWorld)).toEqual(hashOf(true, (world) => world));
  },
);
