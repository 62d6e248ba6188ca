import { expect, test } from 'vitest';
import { seriesToCsv } from './series-csv';

test('numbers stay numbers, gaps are empty, and names cannot become formulas', () => {
  const csv = seriesToCsv({ time: [0, 15], 'load/web': [1 / 3, null], '=1+1': [2, 3], 'a,"b"': [0, 1e-9] });
  expect(csv).toBe('\uFEFFtime (s),load/web,"\'=1+1","a,""b"""\r\n0,0.333333,2,0\r\n15,,3,0\r\n');
});
