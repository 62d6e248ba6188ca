import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addSample, copySamples, lastSampleButOne } from './samples';

function stored(values) {
  const samples = { values: [], length: 0, count: 0, last: NaN, repeats: 0 };
  for (const value of values) addSample(samples, value);
  return samples;
}

test('samples come back as they were added', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(0, -0, 1, 2, NaN), { minLength: 2, maxLength: 30, size: 'max' }), (values) => {
      const samples = stored(values);
      const list = new Float64Array(values.length + 2).fill(9);
      copySamples(samples, list, 1);
      expect([...list]).toEqual([9, ...values, 9]);
      expect([lastSampleButOne(samples), samples.last]).toEqual(values.slice(-2));
    }),
    { seed: 1 },
  );
});

test('a run of equal values takes the room of three', () => {
  expect(stored([...Array.from({ length: 1000 }, () => 7), 8]).values).toHaveLength(4);
});
