import { expect, test } from 'vitest';
import { applyDecisionDelta, diffDecisions, nextDecisions } from './decision-delta';

const made = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, index) => ({ id: from + index, evidence: {}, lastTime: 0, count: 1 }));

test('a decision that is counted again is sent without its evidence', () => {
  const sent = made(0, 3);
  const now = [{ ...sent[1], lastTime: 30, count: 3 }, sent[2], ...made(3, 4)];
  const delta = diffDecisions(sent, now);
  expect(delta).toMatchObject({ changed: [{ id: 3 }], repeated: [{ id: 1, lastTime: 30, count: 3 }] });
  expect(applyDecisionDelta(sent, delta)).toEqual(now);
});

test('decisions that are sent ahead are not sent again, though the oldest were dropped meanwhile', () => {
  const all = made(0, 20);
  const [sent, now] = [all.slice(0, 10), all.slice(6)];
  const ahead = applyDecisionDelta(sent, nextDecisions(sent, now, { least: 2, most: 7 }));
  expect(ahead).toEqual(all.slice(0, 17));
  expect(nextDecisions(ahead, now, { least: 4, most: 7 })).toBeNull();
  const rest = diffDecisions(ahead, now);
  expect(rest.changed.map(({ id }) => id)).toEqual([17, 18, 19]);
  expect(applyDecisionDelta(ahead, rest)).toEqual(now);
});

test('nothing is sent ahead across a gap', () => {
  expect(nextDecisions(made(0, 3), made(5, 50), { least: 1, most: 7 })).toBeNull();
});
