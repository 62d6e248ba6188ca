import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { english } from '../../text/catalog';
import { describeNote } from '../../text/explain/input';
import { checkAppSpec } from '../validate';
import type { TrafficChoices } from './choices';
import { isTrafficFile, readTraffic } from './read-traffic';

const read = (text: string, choices: TrafficChoices = {}, apps = ['web'], name = 'traffic.csv') =>
  readTraffic({ name, text }, apps, choices);
const table = (times: string[], values = ['120.5', '1250', '80'], separator = ',', header = ['Time', 'requests']) =>
  [header, ...times.map((time, index) => [time, values[index]])].map((row) => row.join(separator)).join('\n');

const TIMES = ['2026-03-14 23:50:00', '2026-03-15 00:00:00', '2026-03-15 00:10:00'];
const CLEAN = table(TIMES);
const POINTS = [
  [0, 120.5],
  [600, 1250],
  [1200, 80],
];

describe('gives the points of a clean file', () => {
  test.each([
    ['a clean file', CLEAN],
    ['a byte-order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}\r\n`],
    ['a sep= line', `sep=;\n${CLEAN.replaceAll(',', ';')}`],
    ['tabs', CLEAN.replaceAll(',', '\t')],
    ['a code fence', `\`\`\`csv\n${CLEAN}\n\`\`\``],
    ['no header', CLEAN.replace(/.*\n/, '')],
    ['title and metadata rows', `Weekly report\n\nExported,2026-03-16 08:00\nRows,3\n${CLEAN}`],
    ['a row of units', CLEAN.replace('\n', '\nUTC,req/s\n')],
    ['a total', `${CLEAN}\nTotal,1450.5`],
    ['unsorted rows', table([...TIMES.slice(2), ...TIMES.slice(0, 2)], ['80', '120.5', '1250'])],
    ['the time last', table(['120.5', '1250', '80'], TIMES, ',', ['requests', 'Time'])],
    ['decimal commas', table(TIMES, ['120,5', '1.250', '80'], ';')],
    ['thousands commas', table(TIMES, ['120.5', '"1,250"', '80'])],
    ['no-break spaces between thousands', table(TIMES, ['120,5', '1\u00A0250', '80'], ';')],
    ["Grafana's formatted values", table(TIMES, ['120.5 req/s', '1.25K req/s', '80 req/s'])],
    ['a unit per minute in the cells', table(TIMES, ['7230 req/m', '75 K req/m', '4800 req/m'])],
    ['a unit per minute in the header', table(TIMES, ['7230', '75000', '4800'], ',', ['Time', 'requests_per_minute'])],
    ['exponents', table(TIMES, ['1.205E+2', '1.25e3', '8e1'])],
    [
      'ISO times whose offset changes',
      table(['2026-03-29T01:50:00+01:00', '2026-03-29T03:00:00+02:00', '2026-03-29T01:10:00.000Z']),
    ],
    ['days first', table(['14/03/2026 23:50', '15/03/2026 00:00', '15/03/2026 00:10'])],
    ['months first with AM and PM', table(['3/14/26 11:50 PM', '3/15/26 12:00 AM', '3/15/26 12:10 AM'])],
    ['an order that only midnight shows', table(['03/04/2026 23:50', '03/05/2026 00:00', '03/05/2026 00:10'])],
    ['dotted dates', table(['04.03.2026 23:50', '05.03.2026 00:00', '05.03.2026 00:10'])],
    ['month names', table(['"Mar 14, 2026, 11:50:00 PM"', '15 March 2026 00:00', '15-Mar-26 00:10'])],
    ['Japanese dates', table(['2026年3月14日 23:50', '2026年3月15日 0:00', '2026年3月15日 0:10'])],
    ['times of day across midnight', table(['23:50', '00:00', '00:10'])],
    [
      'date and time in two columns',
      table(
        TIMES.map((time) => time.replace(' ', ',')),
        undefined,
        ',',
        ['Date,Time', 'requests'],
      ),
    ],
    ['epoch seconds', table(['1773532200', '1773532800', '1773533400'])],
    ['epoch milliseconds', table(['1773532200000', '1773532800000', '1773533400000'])],
    ["a spreadsheet's serial dates", table(['46095.9930555556', '46096', '46096.0069444444'])],
    ['elapsed minutes', table(['0', '10', '20'], undefined, ',', ['minute', 'rps'])],
    ['durations', table(['0', '10m', '20 min'])],
    [
      "old Grafana's series as rows",
      `Series;Time;Value\n${TIMES.map((time, index) => `total;${time};${POINTS[index]?.[1]}`).join('\n')}`,
    ],
    [
      "Cloud Monitoring's label rows",
      `TimeSeries ID,5d1c\nproject_id,shop\n${['Sat Mar 14 2026 23:50', 'Sun Mar 15 2026 00:00', 'Sun Mar 15 2026 00:10'].map((time, index) => `${time}:00 GMT+0900 (Japan Standard Time),${POINTS[index]?.[1]}`).join('\n')}`,
    ],
  ])('%s', (_, text) => {
    expect(read(text).replays).toMatchObject([{ app: 'web', points: POINTS }]);
    expect(isTrafficFile({ name: 'pasted', text })).toBe(true);
  });
});

const DAILY = table(['01/02/2026', '02/02/2026', '03/02/2026']);
const UNCLEAR = table(TIMES, ['1,205', '1,251', '2,005'], ';');
const WIDE = 'Time,a,b\n09:00,1,10\n09:01,2,\n09:02,3,30\n09:03,4,';

test.each([
  ['dates in either order', DAILY, /:2: In "01\/02\/2026", either the day or the month/],
  ['a mark that could be either', UNCLEAR, /:2: The mark in "1,205"/],
  ['a word for a number', table(TIMES, ['about 120', '5', '6']), /:2: "about 120" in the column "requests"/],
  ['a negative rate', table(TIMES, ['1', '-5', '6']), /:3: "-5"/],
  ['a latency among rates', table(TIMES, ['1', '5', '6 ms']), /:4: "6 ms"/],
  ['two decimal marks', table(TIMES, ['1.5', '2,5', '6'], ';'), /:3: "2,5"/],
  [
    'a day that does not exist',
    table(['2026-02-30 09:00', '2026-03-01 09:00', '2026-03-02 09:00']),
    /:2: "2026-02-30 09:00" is not a time/,
  ],
  [
    'an unquoted comma in a number',
    table(TIMES, ['950', '1,250', '80']),
    /:3: This row has 3 cells and the header has 2/,
  ],
  [
    'an open quote after a title of two lines',
    `"Weekly\nreport"\n${table(TIMES, ['1', '2', '"3'])}`,
    /:6: A quotation mark/,
  ],
  ['a first row without its time', 'minute,rps\n,10\n5,20\n10,30', /:2: "" is not a time/],
  ['several columns', WIDE, /Choose from "a" and "b"/],
  ['one row', table(TIMES.slice(0, 1)), /two or more different times/],
  ['a header alone', 'Time,requests\n', /No traffic was found/],
  ['two years', table(['2024-01-01', '2025-01-01', '2026-01-01']), /400 days/],
])('refuses %s, and says where and why', (_, text, message) => {
  const last = read(text).notes.at(-1);
  expect(last?.severity).toBe('refused');
  expect(last && describeNote(last, english)).toMatch(message);
});

test.each<[string, string, TrafficChoices, number[][]]>([
  [
    'the order of dates',
    DAILY,
    { dates: 'month-first' },
    [
      [0, 120.5],
      [31 * 86_400, 1250],
      [59 * 86_400, 80],
    ],
  ],
  [
    'the decimal mark',
    UNCLEAR,
    { decimal: 'comma' },
    [
      [0, 1.205],
      [600, 1.251],
      [1200, 2.005],
    ],
  ],
  [
    'counts for each row',
    table(TIMES, ['600', '1200', '300']),
    { per: 'row' },
    [
      [0, 1],
      [600, 2],
      [1200, 0.5],
    ],
  ],
  [
    'the unit of time',
    table(['0', '1', '2']),
    { timeUnit: 'hours' },
    [
      [0, 120.5],
      [3600, 1250],
      [7200, 80],
    ],
  ],
  [
    'a column, whose gaps are left out',
    WIDE,
    { pairings: [{ column: 'B' }] },
    [
      [0, 10],
      [120, 30],
    ],
  ],
  [
    'the sum, with gaps bridged',
    WIDE,
    { pairings: [{ column: 'all' }] },
    [
      [0, 11],
      [60, 22],
      [120, 33],
      [180, 4],
    ],
  ],
])('a person can choose %s', (_, text, choices, points) => {
  expect(read(text, choices).replays[0]?.points).toEqual(points);
});

test('gaps and repeated times are reported with their first line', () => {
  const { replays, notes } = read('Time,rps\n09:00,10\n09:01,NaN\n09:02,20\n09:02,40\n09:03,');
  expect(replays[0]?.points).toEqual([
    [0, 10],
    [120, 30],
  ]);
  expect(notes.slice(0, 2)).toMatchObject([
    { code: 'traffic-gaps', line: 3, values: { count: 2 } },
    { code: 'traffic-repeats', line: 5 },
  ]);
});

test.each([
  ['columns', 'Time,Web (req/s),other,api\n09:00,1,0,3\n09:01,2,0,4'],
  ['Prometheus labels', 'Time,"{app=""web""}","{app=""api""}"\n09:00,1,3\n09:01,2,4'],
  ['series as rows', 'Series;Time;Value\nweb;09:00;1\nweb;09:01;2\napi;09:00;3\napi;09:01;4'],
  ['label rows', 'TimeSeries ID,a1,b2\nproject_id,p,p\nservice,web,api\n09:00,1,3\n09:01,2,4'],
  ['blocks side by side', 'Time,web,Time,api\n09:00,1,09:01,4\n09:01,2,09:00,3'],
])('%s named after apps go to those apps', (_, text) => {
  expect(read(text, {}, ['web', 'shop/api', 'db']).replays).toMatchObject([
    {
      app: 'web',
      points: [
        [0, 1],
        [60, 2],
      ],
    },
    {
      app: 'shop/api',
      points: [
        [0, 3],
        [60, 4],
      ],
    },
  ]);
});

test('among several apps, the name of the file or a choice decides', () => {
  const apps = ['web', 'api'];
  expect(read(CLEAN, {}, apps).notes.at(-1)).toMatchObject({
    code: 'traffic-which-app',
    values: { found: null, apps },
  });
  expect(read(CLEAN, {}, apps, 'exports/api.csv').replays[0]?.app).toBe('api');
  expect(read(CLEAN, { pairings: [{ app: 'wbe' }] }, apps).notes.at(-1)).toMatchObject({ values: { found: 'wbe' } });
});

test('any text gives a valid load or a refusal', () => {
  const pieces = [
    ...',;\t\n\n\n" .-:/0123456789'.split(''),
    '2026-03-14',
    '09:00',
    '1773532200',
    '1e99',
    'sep=',
    'Time',
    'web',
    '__proto__',
    ' req/s',
    'K',
    '\uFEFF',
  ];
  const noise = fc.array(fc.constantFrom(...pieces), { maxLength: 40 }).map((parts) => parts.join(''));
  const damaged = fc
    .tuple(fc.constantFrom(CLEAN, WIDE, DAILY), fc.nat(80), fc.nat(4), noise)
    .map(([text, at, cut, extra]) => text.slice(0, at) + extra.slice(0, 6) + text.slice(at + cut));
  const holds = (text: string) => {
    const { replays, notes } = read(text, { pairings: [{ column: 'all' }] });
    return notes.at(-1)?.severity === 'refused' || checkAppSpec({ load: { points: replays[0]?.points } }).ok;
  };
  fc.assert(fc.property(fc.oneof(noise, damaged, fc.string({ unit: 'binary' })), holds), { seed: 5, numRuns: 3000 });
});

test.each([',', '"', '""a', '1', ' ', '1,', '\n', '1.', ', "'])('a long run of %j ends in a refusal', (piece) => {
  expect(read(`${CLEAN}\n9${piece.repeat(200_000)}x`).notes.at(-1)?.severity).toBe('refused');
});
