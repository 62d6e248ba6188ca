import { expect, test } from 'vitest';
import { ja } from './phrase';

test.each([
  { name: 'spaces a Latin value on both sides', text: ja`ノード${'pool-1'}は`, expected: 'ノード pool-1 は' },
  { name: 'joins a Japanese value', text: ja`その${'メモリ'}は`, expected: 'そのメモリは' },
  { name: 'spaces each end of a value by itself', text: ja`あと${'5 分'}です`, expected: 'あと 5 分です' },
  { name: 'spaces signs', text: ja`優先度${-10}と${'60%'}で`, expected: '優先度 -10 と 60% で' },
  { name: 'sets no space at punctuation', text: ja`（${'web'}）、${'メモリ'}: 1`, expected: '（web）、メモリ: 1' },
  { name: 'passes over an empty value', text: ja`を${''}${3}台`, expected: 'を 3 台' },
])('a Japanese phrase $name', ({ text, expected }) => {
  expect(text).toBe(expected);
});
