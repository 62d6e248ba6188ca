import { expect, test } from 'vitest';
import { wereJustApplied } from './applied';

const fix = { uncordon: { node: 'main-1' } };
const pressed = { at: 60, ...fix, by: 'user' } as const;

test.each([
  {
    name: 'pressed since the finding',
    timeline: [pressed, { at: 500, restart: { app: 'web' } }],
    since: 45,
    now: 60,
    applied: true,
  },
  { name: 'pressed before the finding', timeline: [pressed], since: 75, now: 80, applied: false },
  { name: 'pressed later than the moment shown', timeline: [pressed], since: 45, now: 50, applied: false },
  {
    name: 'undone by a later action',
    timeline: [pressed, { at: 60, cordon: { node: 'main-1' } }],
    since: 60,
    now: 60,
    applied: false,
  },
])('a fix that was $name', ({ timeline, since, now, applied }) => {
  expect(wereJustApplied([fix], timeline, since, now)).toBe(applied);
});
