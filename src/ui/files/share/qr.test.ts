import { expect, test } from 'vitest';
import { drawQr } from './qr';

// Capacities in bytes at level L are from ISO/IEC 18004. Version V has 17 + 4V modules a side; the quiet zone adds 8.
test.each([
  { name: 'a short link makes a coarse code', length: 53, drawing: { size: 37, dense: false } },
  { name: 'version 20 is still coarse', length: 858, drawing: { size: 105, dense: false } },
  { name: 'one more character makes it dense', length: 859, drawing: { size: 109, dense: true } },
  { name: 'the longest link fills version 40', length: 2953, drawing: { size: 185, dense: true } },
])('$name', ({ length, drawing }) => {
  expect(drawQr('a'.repeat(length))).toMatchObject(drawing);
});

test('a longer link has no code', () => {
  expect(drawQr('a'.repeat(2954))).toBeNull();
});
