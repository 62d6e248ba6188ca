import { unknownValue } from '../kube/schema/problem';
import { TIME_ZONE_NAMES } from '../kube/time-zone';
import type { ImportNote } from '../scenario/read';
import {
  DATE_ORDERS,
  DECIMAL_MARKS,
  RATE_PERIODS,
  REPEATS,
  TIME_UNITS,
  type TrafficChoices,
} from '../scenario/traffic-csv/choices';
import type { CommandCatalog } from '../text/command-catalog';
import { describeCause } from '../text/explain/input';
import { CommandError } from './errors';
import type { Arguments, OptionTypes } from './options';
import { USAGE_FLAGS } from './usage-options';

export const TRAFFIC_OPTIONS: OptionTypes = {
  column: 'string',
  app: 'string',
  dates: 'string',
  decimal: 'string',
  per: 'string',
  repeats: 'string',
  'time-unit': 'string',
  'time-zone': 'string',
};

const FLAGS: Partial<Record<ImportNote['code'], string>> = {
  ...USAGE_FLAGS,
  'traffic-which-column': '--column NAME | --column all',
  'traffic-which-app': '--app NAME',
  'traffic-which-dates': DATE_ORDERS.map((order) => `--dates ${order}`).join(' | '),
  'traffic-which-decimal': DECIMAL_MARKS.map((mark) => `--decimal ${mark}`).join(' | '),
  'traffic-which-period': `--per ${RATE_PERIODS.join('|')}`,
  'traffic-per-second': `--per ${RATE_PERIODS.join('|')}`,
  'traffic-which-repeats': REPEATS.map((how) => `--repeats ${how}`).join(' | '),
  'traffic-which-zone': '--time-zone NAME',
  'traffic-which-time-unit': `--time-unit ${TIME_UNITS.join('|')}`,
  'traffic-in-seconds': `--time-unit ${TIME_UNITS.join('|')}`,
};

/** The flag that answers a note's question, printed after the note. */
export const flagFor = ({ code }: ImportNote): string => (FLAGS[code] ? ` (${FLAGS[code]})` : '');

/** The first `--column` goes with the first `--app`, and so on. */
export function trafficChoicesOf(options: Arguments['options'], t: CommandCatalog): TrafficChoices {
  function chosen<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
    const given = options.get(name)?.at(-1);
    const choice = choices.find((each) => each === given);
    if (given === undefined || choice) return choice;
    throw new CommandError(`--${name}: ${describeCause(unknownValue(given, choices), t)}`);
  }
  const [columns = [], apps = []] = [options.get('column'), options.get('app')];
  const length = Math.max(columns.length, apps.length);
  return {
    pairings: Array.from({ length }, (_, index) => ({ column: columns[index], app: apps[index] })),
    dates: chosen('dates', DATE_ORDERS),
    decimal: chosen('decimal', DECIMAL_MARKS),
    per: chosen('per', RATE_PERIODS),
    repeats: chosen('repeats', REPEATS),
    timeUnit: chosen('time-unit', TIME_UNITS),
    timeZone: chosen('time-zone', TIME_ZONE_NAMES),
  };
}
