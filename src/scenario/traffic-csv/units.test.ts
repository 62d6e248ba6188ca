import { expect, test } from 'vitest';
import { readTraffic } from './read-traffic';

const read = (text, choices = {}, name = 'traffic.csv') => readTraffic({ name, text }, ['web'], choices);
/** The rates, or the code of the question or refusal. */
function outcome(text, choices, name) {
  const { replays, notes } = read(text, choices, name);
  return notes.find(({ severity }) => severity === 'refused')?.code ?? replays[0].points.map(([, rate]) => rate);
}
const under = (heading, values = [7200, 3600]) =>
  [`Time,"${heading.replaceAll('"', '""')}"`, ...values.map((value, index) => `09:${index}0,${value}`)].join('\n');

test.each(
  [
    [
      1,
      [
        'rps',
        'req/s',
        'Requests / sec',
        'Anfragen pro Sekunde',
        'リクエスト/秒',
        '秒間リクエスト数',
        'web',
        'requests',
      ],
    ],
    [1, ['GET /api/v1/h', '/api/m', '/m', 'rate{path="/m"}', 'path=/h', 'https://shop.example/m', 'shop/web']],
    [1, ['sum(rate(http_requests_total{path="/h"}[5m]))', 'job:requests:rate5m', 'hourly mean (req/s)', 'web-5d7f']],
    [60, ['rpm', 'req/m', 'Requests (1/min)', 'Requests /min', 'requestsPerMinute', 'orders/min', 'Anfragen/Min.']],
    [60, ['Anfragen pro Minute', 'Zugriffe je Minute', 'requêtes par minute', 'GET /h (req/min)']],
    [60, ['リクエスト数/分', 'リクエスト数（件／分）', '毎分リクエスト数', '1分あたりの件数', '分間リクエスト数']],
    [60, ['sum(increase(http_requests_total{app="web"}[1m]))', 'sum(rate(x_total[5m])) * 60']],
    [
      300,
      ['Requests per 5 min', 'req/5m', 'requests_per_5min', 'Anfragen pro 5 Minuten', '5分あたり', '5分ごとの件数'],
    ],
    [3600, ['req/h', 'Requests per hour', 'Anfragen/Std.', 'Anfragen pro Stunde', '件/時', '毎時アクセス数']],
    [0.001, ['Requests per second (thousands)', 'k req/s', '千件/秒']],
  ].flatMap(([seconds, headings]) => headings.map((heading) => [heading, seconds])),
)('%s counts over %d s', (heading, seconds) => {
  expect(outcome(under(heading))).toEqual([7200 / seconds, 3600 / seconds]);
});

test.each([
  'Requests per month',
  'Anfragen pro Intervall',
  'Requests (5 min)',
  'Hourly requests',
  'Requests a minute',
  'Minutenwerte',
  'requests_min',
  'Latency (ms)',
  'requests/bucket',
  'shop/m',
  'increase(x_total[$__interval])',
  'rate(x_total[5m]) / 1000',
  'request_count',
  'Anzahl',
  '件数',
  'http_requests_total',
])('%s is asked about', (heading) => {
  expect(outcome(under(heading))).toBe('traffic-which-period');
  expect(outcome(under(heading), { per: 'row' })).toEqual([12, 6]);
});

const DAILY = 'date,requests\n2026-03-14,8640000\n2026-03-15,4320000';
const CODES = 'time,code,rps\n09:00,200,300\n09:00,404,6\n09:10,200,600\n09:10,404,12';
const TWICE = 'time,rps\n09:00,300\n09:00,6\n09:10,600\n09:10,12';
const column = (name) => ({ pairings: [{ column: name }] });
const matrix = (...result) => JSON.stringify({ status: 'success', data: { resultType: 'matrix', result } });
const series = (metric, ...values) => ({ metric, values: values.map((value, at) => [1773478800 + 60 * at, value]) });

test.each([
  ['units in the cells', under('web', ['500 mreq/s', '120 件/分', '1.2K req/s']), {}, [0.5, 2, 1200]],
  ['a counter', under('http_requests_total', [1e6, 1e6 + 600, 1e6 + 1800]), {}, [1, 1, 2]],
  ['a counter that restarts', under('累計', [6000, 6600, 7200, 7800, 1200]), {}, [1, 1, 1, 1, 2]],
  ['a counter without a name', under('web', [1e6, 1e6 + 600, 1e6 + 1800]), {}, 'traffic-which-period'],
  ['a ramp', under('web', [100, 200, 300]), {}, [100, 200, 300]],
  ['a unit in the title only', `Requests per minute\n${under('web')}`, {}, 'traffic-which-period'],
  ['daily totals', DAILY, {}, 'traffic-which-period'],
  ['daily totals, once said', DAILY, { per: 'day' }, [100, 50]],
  ['status codes', CODES, {}, 'traffic-which-column'],
  ['status codes, by the heading', CODES, column('rps'), [306, 612]],
  ['status codes, all', CODES, column('all'), [306, 612]],
  ['one status code', CODES, column('404'), [6, 12]],
  ['numeric labels of any name', CODES.replace('code', 'x'), column('rps'), [306, 612]],
  ['a steady workload named like a label', under('status', [5, 5]), {}, [5, 5]],
  ['repeated times', TWICE, {}, 'traffic-which-repeats'],
  ['repeated times, added', TWICE, { repeats: 'sum' }, [306, 612]],
  ['two samples a second', 'time,rps\n09:00:00.0,1\n09:00:00.4,3\n09:00:01.0,5\n09:00:01.4,7', {}, [2, 6]],
  ['times that could be hours', 'time,rps\n0,1\n1,2\n2,3', {}, 'traffic-which-time-unit'],
  ['a unit of time that is not known', 'time (ticks),rps\n0,1\n100,2', {}, 'traffic-which-time-unit'],
])('%s', (_, text, choices, expected) => expect(outcome(text, choices)).toEqual(expected));

test.each([
  ['a series', matrix(series({ app: 'web' }, '80', 'NaN', '1.5e2')), {}, [80, 150]],
  ['a transcript', `$ curl -s prometheus/api/v1/query_range\n${matrix(series({}, '1', '2'))}\n$ `, {}, [1, 2]],
  ["jq's result", JSON.stringify([series({}, '1', '2')], null, 2), {}, [1, 2]],
  ['a counter', matrix(series({ __name__: 'http_requests_total' }, '60', '120', '240')), {}, [1, 1, 2]],
  [
    'series added up',
    matrix(series({ code: '200' }, '1', '2'), series({ code: '500' }, '3', '4')),
    column('all'),
    [4, 6],
  ],
  ['no series', matrix(), {}, 'traffic-prometheus'],
  [
    'an instant query',
    '{"data":{"resultType":"vector","result":[{"value":[1773478800,"1"]}]}}',
    {},
    'traffic-prometheus',
  ],
  ['an error', '{"status":"error","errorType":"bad_data","error":"parse error"}', {}, 'traffic-prometheus'],
  ['a cut-off answer', matrix(series({}, '1', '2')).slice(0, -9), {}, 'traffic-prometheus'],
])('Prometheus: %s', (_, text, choices, expected) => expect(outcome(text, choices, 'a.json')).toEqual(expected));

test('a series past the point limit is refused at its first row too many', () => {
  const rows = Array.from({ length: 200_005 }, (_, index) => `${1773478800 + index},1`);
  expect(read(`time,rps\n${rows.join('\n')}`).notes).toMatchObject([{ code: 'traffic-too-long', line: 200_002 }]);
});
