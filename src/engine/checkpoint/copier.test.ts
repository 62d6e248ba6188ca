import { expect, test } from 'vitest';
import { Copier } from './copier';

test('objects that begin with the same key keep their own keys, in their order', () => {
  const originals = [{ a: 1, b: 2 }, { a: 'x' }, { a: 1, c: undefined, b: Infinity }, { a: -0, b: [0.5, NaN] }, {}];
  const copies = new Copier().copy(originals);
  expect(copies).toStrictEqual(originals);
  expect(copies.map(Object.keys)).toEqual(originals.map(Object.keys));
});

test('any text can be a key', () => {
  const original = JSON.parse('{"__proto__": {"x": 1}, "a\\"b": 2, "7": 3}');
  const copy = new Copier().copy(original);
  expect(Object.entries(copy)).toEqual(Object.entries(original));
  expect(Object.getPrototypeOf(copy)).toBe(Object.prototype);
});

test('a copy shares only what is frozen', () => {
  const original = { numbers: [1], mixed: [null, { n: 1 }], frozen: Object.freeze({}) };
  const copy = new Copier().copy(original);
  expect(copy).toEqual(original);
  expect(copy.numbers).not.toBe(original.numbers);
  expect(copy.mixed[1]).not.toBe(original.mixed[1]);
  expect(copy.frozen).toBe(original.frozen);
});
