import { expect, test } from 'vitest';
import { shareOut } from './balance';

test.each([
  { name: 'fills the smallest groups first', sizes: [4, 1, 0], limits: [9, 9, 9], count: 5, after: [4, 3, 3] },
  { name: 'gives a tie to the group listed first', sizes: [0, 0, 0], limits: [9, 9, 9], count: 4, after: [2, 1, 1] },
  { name: 'gives a later tie to the group that began smaller', sizes: [1, 0], limits: [9, 9], count: 2, after: [1, 2] },
  { name: 'passes over groups as they fill', sizes: [0, 0, 0], limits: [1, 2, 9], count: 9, after: [1, 2, 6] },
  { name: 'stops when all are full', sizes: [1, 5], limits: [2, 3], count: 9, after: [2, 5] },
])('sharing out new nodes $name', ({ sizes, limits, count, after }) => {
  const groups = sizes.map((size, index) => ({ instances: Array.from({ length: size }), maxSize: limits[index] }));
  const increases = shareOut(groups, count);
  expect(groups.map((group) => increases.find((each) => each.group === group)?.to ?? group.instances.length)).toEqual(
    after,
  );
});
