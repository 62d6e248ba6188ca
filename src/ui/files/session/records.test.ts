import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decodeLink } from '../../../scenario/link';
import type { StorageArea } from '../../state/storage';
import {
  listDeleted,
  listSaved,
  numberDuplicateNames,
  readSaved,
  readSession,
  restoreDeleted,
  unusedName,
  writeSaved,
  writeSession,
} from './records';
import { deleteSaved } from './trash';

const released = JSON.parse(readFileSync('fixtures/formats/storage-v1.json', 'utf8'));
const record = { name: 'Mine', link: 's=1', time: 5, savedAt: 10 };

function areaOf(contents: Record<string, string> = {}, overrides = {}): StorageArea {
  const items = new Map(Object.entries(contents));
  return () => ({
    length: items.size,
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
    ...overrides,
  });
}

const refusing = (name: string) => () => {
  throw new DOMException('refused', name);
};

test('what version 1 left in a browser still opens', () => {
  const [entry] = listSaved(areaOf(released.localStorage));
  expect(entry).toMatchObject({ ok: true, record: { name: 'Flash sale', time: 120 } });
  const run = entry.ok && decodeLink(entry.record.link);
  expect(run.scenario.timeline).toContainEqual({ at: 120, by: 'user', load: { app: 'web', to: 250 } });
  expect(readSession(areaOf(released.sessionStorage))).toMatchObject({
    record: { time: 120, speed: 30, playing: false, entry: { id: entry.id } },
  });
});

test.each([
  { name: 'broken JSON', text: '{"version":1', reason: 'damaged' },
  {
    name: 'a field of the wrong type',
    text: JSON.stringify({ ...record, version: 1, time: 'soon' }),
    reason: 'damaged',
  },
  { name: 'a later version', text: '{"version":2}', reason: 'newer' },
])('an entry with $name is listed as $reason, after the sound ones', ({ text, reason }) => {
  const area = areaOf({ 'scalescope.saved.bad': text, 'scalescope.theme': 'dark' });
  writeSaved(area, 'old', record);
  writeSaved(area, 'new', { ...record, savedAt: 20 });
  expect(listSaved(area)).toMatchObject([{ id: 'new' }, { id: 'old' }, { id: 'bad', ok: false, reason }]);
});

test('a deleted entry comes back as it was, even one that cannot be read', () => {
  const area = areaOf({ 'scalescope.saved.a': '{"version":2}' });
  deleteSaved(area, 'a');
  expect(readSaved(area, 'a')).toEqual({ ok: false, reason: 'absent' });
  restoreDeleted(area, 'a');
  expect(area().getItem('scalescope.saved.a')).toBe('{"version":2}');
});

test('deleted work gives up its room only to a write that then fits', () => {
  const items = new Map<string, string>();
  const area = areaOf(
    {},
    {
      get length() {
        return items.size;
      },
      key: (index) => [...items.keys()][index],
      getItem: (key) => items.get(key) ?? null,
      removeItem: (key) => items.delete(key),
      setItem(key, value) {
        if ([...new Map(items).set(key, value)].flat().join('').length > 100) refusing('QuotaExceededError')();
        items.set(key, value);
      },
    },
  );
  writeSaved(area, 'a', record);
  expect(deleteSaved(area, 'a')).toBeNull();
  expect(writeSaved(area, 'b', { ...record, link: 'x'.repeat(100) })).toBe('full');
  expect(listDeleted(area)).toMatchObject([{ id: 'a' }]);
  expect(writeSaved(area, 'b', record)).toBeNull();
  expect(listDeleted(area)).toEqual([]);
});

test('entries that share a name are numbered, from the oldest', () => {
  const area = areaOf();
  for (const savedAt of [1, 2, 3]) writeSaved(area, `${savedAt}`, { ...record, savedAt });
  numberDuplicateNames(area);
  expect(listSaved(area).map((entry) => entry.record.name)).toEqual(['Mine (3)', 'Mine (2)', 'Mine']);
  expect(unusedName(area, 'Mine (2)')).toBe('Mine (4)');
  expect(unusedName(area, 'Mine (2)', '2')).toBe('Mine (2)');
});

test('blocked storage reads as empty, and says so on writing', () => {
  expect(listSaved(refusing('SecurityError'))).toEqual([]);
  expect(writeSaved(refusing('SecurityError'), 'a', record)).toBe('blocked');
});

test('a session that does not fit leaves no older one behind', () => {
  const area = areaOf(released.sessionStorage, { setItem: refusing('QuotaExceededError') });
  expect(writeSession(area, { link: 's=1', time: 0, speed: 1, playing: false, entry: null, unsaved: false })).toBe(
    'full',
  );
  expect(readSession(area)).toEqual({ ok: false, reason: 'absent' });
});
