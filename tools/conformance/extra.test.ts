import { expect, test } from 'vitest';
import { OWN_RECORDINGS, replaySuite } from './replay';

test.each([
  ['scheduler', 23],
  ['rollouts', 120],
  ['pod-admission', 120],
])('the further recorded cases of %s match', async (suite, total) => {
  expect(await replaySuite(suite, `${OWN_RECORDINGS}-extra`)).toEqual({ total, mismatches: [] });
});
