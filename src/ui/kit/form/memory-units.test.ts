import { expect, test } from 'vitest';
import { parseNumber } from './draft';
import { unitlessMemory } from './memory-units';

test.each([
  [{ containers: [{ requests: { memory: '512' } }] }, ['containers', 0, 'requests', 'memory']],
  [{ app: { leak: '512m' } }, ['app', 'leak']],
  [{ hard: { 'limits.memory': '512' } }, ['hard', 'limits.memory']],
  [{ name: 'memory', target: { averageValue: '512' } }, ['target', 'averageValue']],
])('memory needs its unit in %j', (draft, path) => {
  expect(unitlessMemory(draft, {})).toEqual([{ path, amount: '512' }]);
  expect(unitlessMemory(draft, structuredClone(draft))).toEqual([]);
});

test.each([{ memory: '512Mi' }, { memory: '0' }, { memory: '536870912' }, { cpu: '2' }, { labels: { memory: '8' } }])(
  '%j is taken as it is',
  (draft) => expect(unitlessMemory(draft, {})).toEqual([]),
);

test('full-width digits are digits', () => expect(parseNumber('　１２．５')).toBe(12.5));
