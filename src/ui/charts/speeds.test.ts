import { expect, test } from 'vitest';
import { libraryScenario } from '../../../tests/support/run';
import { DAY, HOUR } from '../../kube/duration';
import { openingSpeed, SPEEDS } from './speeds';

test.each([
  ['flash-sale', 30],
  ['zone-outage', 30],
  ['full-scale', 60],
  ['a-week', 3600],
])('%s opens at %d×', (id, speed) => expect(openingSpeed(libraryScenario(`examples/${id}`))).toBe(speed));

test('from five minutes to a week, a scenario plays for 20 s to 3 min at a speed on the menu', () => {
  for (let duration = 300; duration <= 7 * DAY; duration *= 1.1) {
    const speed = openingSpeed({ duration });
    expect(SPEEDS).toContain(speed);
    expect(duration / Number(speed)).toBeGreaterThan(20);
    expect(duration / Number(speed)).toBeLessThan(180);
  }
});

test('a lesson has the same pace whatever its length', () => {
  expect(openingSpeed({ duration: 9 * HOUR, lesson: { title: 'Long', steps: [] } })).toBe(30);
});
