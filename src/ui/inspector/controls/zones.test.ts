import { expect, test } from 'vitest';
import { ZONES } from '../../../gke/zones';
import { english } from '../../../text/catalog';
import { zoneMistake } from './zones';

const config = { settings: { zones: ['us-central1-a'] }, pools: [{ zones: ['on-premises'] }] };
const mistake = (...zones: string[]) => zoneMistake(zones, zones[0], config, english);

test('a real zone is accepted, listed or not', () => {
  const unlisted = ['us-central1-ai1a', 'us-central2-b', 'us-east7-c', 'on-premises'];
  expect([...ZONES, ...unlisted].filter((zone) => mistake(zone))).toEqual([]);
  expect(mistake('us-central1-ai1a', 'us-central1-f')).toBeNull();
});

test.each([
  [['us-centrl1-a'], 'Did you mean us-central1-a?'],
  [['us-central1a'], 'Did you mean us-central1-a?'],
  [['us-central1'], 'has no zone us-central1.'],
  [['us-central1-a', 'us-central1-z'], 'us-central1-z is not a zone'],
  [['us-central1-a', 'us-east1-b'], 'us-east1-b is not a zone'],
])('%s is refused', (zones, message) => {
  expect(mistake(...zones)).toContain(message);
});
