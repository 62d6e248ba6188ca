import { expect, test } from 'vitest';
import { rowWindow } from './row-window';

const rows = Array.from({ length: 1000 }, (_, id) => ({ id }));

test('at the top, the first rows fill the view', () => {
  expect(rowWindow(rows, { top: 0, heights: new Map() }, 200, 1)).toMatchObject({ first: 0, count: 6, above: 0 });
});

test('rows that were scrolled past keep the room that they took', () => {
  const heights = new Map(rows.map(({ id }) => [id, 100]));
  expect(rowWindow(rows, { top: 1050, heights }, 200, 2)).toMatchObject({ first: 8, count: 9, above: 800 });
});

test('a list that has become shorter than its scroll still shows its end', () => {
  const shown = rowWindow(rows.slice(0, 5), { top: 9000, heights: new Map() }, 200, 1);
  expect(shown).toMatchObject({ first: 3, count: 2, below: 0 });
});
