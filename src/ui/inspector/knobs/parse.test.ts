import { expect, it } from 'vitest';
import { english } from '../../../text/catalog';
import { formatNumber } from '../../../text/format';
import { japanese } from '../../../text/japanese';
import { parseCount, parsePercent, parseSeconds } from './parse';

it.each([0, 45, 60, 90, 150, 300, 5400, 3 * 86_400])('reads %i seconds as a knob shows them', (seconds) => {
  expect(parseSeconds(english.common.span(seconds))).toBe(seconds);
  expect(parseSeconds(japanese.common.span(seconds))).toBe(seconds);
});

it('reads times as they are typed, and refuses those without a unit', () => {
  expect(['5m', '2 Minutes', '1m 30s', '0', '5', 'soon', ''].map(parseSeconds)).toEqual([
    300,
    120,
    90,
    0,
    null,
    null,
    null,
  ]);
});

it('reads separators only where they group thousands', () => {
  expect([formatNumber(30_000), '1,200.5', '1,5', ''].map(parseCount)).toEqual([30_000, 1200.5, '1,5', undefined]);
});

it('reads a percentage with or without its sign', () => {
  expect(['70%', '70 %', '70', 'high'].map(parsePercent)).toEqual([70, 70, 70, 'high']);
});
