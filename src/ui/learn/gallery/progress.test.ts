import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { clearProgress, noteProgress, readProgress, restoreProgress } from './progress';

const KEY = 'scalescope.progress';
const UNSTARTED = { step: 0, done: false };

function storageWith(text: string) {
  const items = new Map([[KEY, text]]);
  const storage = {
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: string) => void items.set(key, value),
    removeItem: (key: string) => void items.delete(key),
    key: () => null,
    length: 0,
  };
  return () => storage;
}

test('version 1 is read, added to and cleared', () => {
  const area = storageWith(readFileSync('fixtures/formats/progress-v1.json', 'utf8'));
  noteProgress(area, 'lesson', 'five-autoscalers', { step: 3 });
  expect(readProgress(area, 'lesson', 'five-autoscalers')).toEqual({ step: 3, done: true });
  expect(readProgress(area, 'lesson', 'hpa-formula')).toEqual({ step: 2, done: false });
  expect(readProgress(area, 'challenge', 'blind-hpa').done).toBe(true);
  expect(readProgress(area, 'lesson', 'blind-hpa')).toEqual(UNSTARTED);
  clearProgress(area);
  expect(readProgress(area, 'challenge', 'blind-hpa')).toEqual(UNSTARTED);
});

test.each(['{', '[]', '{"version":1,"entries":[{"kind":"lesson","id":"a","step":-1,"done":true}]}'])(
  'the damaged record %s counts as no progress, and is replaced',
  (text) => {
    const area = storageWith(text);
    expect(readProgress(area, 'lesson', 'a')).toEqual(UNSTARTED);
    noteProgress(area, 'lesson', '__proto__', { done: true });
    expect(readProgress(area, 'lesson', '__proto__').done).toBe(true);
  },
);

test('what a newer page wrote is left alone', () => {
  const area = storageWith('{"version":2}');
  noteProgress(area, 'lesson', 'a', { done: true });
  expect(area().getItem(KEY)).toBe('{"version":2}');
});

test('cleared progress comes back beside what was done since, also after clearing twice', () => {
  const area = storageWith(readFileSync('fixtures/formats/progress-v1.json', 'utf8'));
  clearProgress(area);
  noteProgress(area, 'lesson', 'hpa-formula', { step: 1 });
  clearProgress(area);
  noteProgress(area, 'challenge', 'new', { done: true });
  restoreProgress(area);
  expect(readProgress(area, 'lesson', 'hpa-formula')).toEqual({ step: 2, done: false });
  expect(readProgress(area, 'challenge', 'new')).toEqual({ step: 0, done: true });
});
