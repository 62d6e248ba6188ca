import { describe, expect, test } from 'vitest';
import { diffFields, exactPatch } from './diff';
import { parseNumber, valueAt, withValue } from './draft';

const app = { name: 'app', image: 'web', resources: { requests: { cpu: '1', memory: '1Gi' } } };
const proxy = { name: 'proxy', image: 'envoy' };

describe('the patch of an edit', () => {
  test.each([
    {
      name: 'is empty when only the order of keys differs',
      before: { a: { x: 1, y: 2 } },
      after: { a: { y: 2, x: 1 } },
      patch: {},
    },
    {
      name: 'holds only what changed',
      before: { a: { x: 1, y: 2 } },
      after: { a: { x: 1, y: 3 } },
      patch: { a: { y: 3 } },
    },
    { name: 'removes with null', before: { a: 1, b: 2 }, after: { b: 2 }, patch: { a: null } },
    { name: 'replaces an ordinary list', before: { list: [1, 2] }, after: { list: [1] }, patch: { list: [1] } },
    {
      name: 'treats constructor as any other key',
      before: {},
      after: { constructor: 'x' },
      patch: { constructor: 'x' },
    },
    {
      name: 'names only the container that changed',
      before: { containers: [app, proxy] },
      after: { containers: [{ ...app, resources: { requests: { cpu: '2', memory: '1Gi' } } }, proxy] },
      patch: { containers: [{ name: 'app', resources: { requests: { cpu: '2' } } }] },
    },
    {
      name: 'appends a container',
      before: { containers: [app] },
      after: { containers: [app, proxy] },
      patch: { containers: [proxy] },
    },
  ])('$name', ({ before, after, patch }) => {
    expect(diffFields(before, after)).toEqual(patch);
    expect(exactPatch(before, after)).toEqual(patch);
  });

  test.each([
    { name: 'removed', containers: [app] },
    { name: 'renamed', containers: [app, { ...proxy, name: 'mesh' }] },
    { name: 'moved', containers: [proxy, app] },
  ])('does not exist when a container is $name', ({ containers }) => {
    expect(exactPatch({ containers: [app, proxy] }, { containers })).toBeNull();
  });
});

describe('a draft', () => {
  test.each([
    { name: 'drops the parents it empties', keptDepth: 0, expected: {} },
    { name: 'keeps the object in scope', keptDepth: 1, expected: { a: {} } },
  ])('$name', ({ keptDepth, expected }) => {
    expect(withValue({ a: { b: { c: 1 } } }, ['a', 'b', 'c'], undefined, keptDepth)).toEqual(expected);
  });

  test('stores __proto__ as a plain key', () => {
    const draft = withValue({}, ['__proto__', 'polluted'], true);
    expect(JSON.stringify(draft)).toBe('{"__proto__":{"polluted":true}}');
    expect(valueAt({}, ['__proto__'])).toBeUndefined();
  });

  test.each([
    ['12', 12],
    [' -0.5 ', -0.5],
    ['25%', '25%'],
    ['1,000', '1,000'],
    [' ', undefined],
  ])('reads %j as %j', (typed, value) => expect(parseNumber(typed)).toBe(value));
});
