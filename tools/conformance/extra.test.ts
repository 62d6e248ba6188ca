import { expect, test } from 'vitest';
import { OWN_RECORDINGS, replaySuite } from './replay';

test('the recorded corner cases of the scheduler match', async () => {
  expect(await replaySuite('scheduler', `${OWN_RECORDINGS}-extra`)).toEqual({ total: 17, mismatches: [] });
});
