import { expect, test } from 'vitest';
import { chooseLanguage } from './languages';

test.each([
  { name: 'ignores the region and the case', tags: ['JA-jp'], language: 'ja' },
  { name: 'takes the first that it has', tags: ['fr', 'ja', 'en'], language: 'ja' },
  { name: 'keeps English when that comes first', tags: ['en-GB', 'ja'], language: 'en' },
  { name: 'passes over what is absent or unknown', tags: [null, '', 'constructor', 'jam', 'en', 'ja'], language: 'en' },
  { name: 'falls back on English', tags: ['de'], language: 'en' },
])('choosing a language $name', ({ tags, language }) => {
  expect(chooseLanguage(tags)).toBe(language);
});
