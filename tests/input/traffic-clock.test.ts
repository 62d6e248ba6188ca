import { expect, test } from 'vitest';
import { decodeLink, encodeLink } from '../../src/scenario/link';
import { readScenario } from '../../src/scenario/read';
import { importRevision } from '../../src/ui/files/import/import-changes';
import { Run } from '../support/run';
import { deploymentYaml, read, scenarioYaml } from './support';

const web = deploymentYaml();
const officeHours = (timezone, days = '*') =>
  `{ apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: { name: web }, spec: { scaleTargetRef: { name: web }, minReplicaCount: 1, triggers: [{ type: cron, metadata: { timezone: ${timezone}, start: 0 8 * * ${days}, end: 0 18 * * ${days}, desiredReplicas: "4" } }] } }`;
const csv = (times, heading = 'time', name = 'web') => ({
  name: `${name}.csv`,
  text: [`${heading},rps`, ...times.map((time, index) => `${time},${10 * (index + 1)}`)].join('\n'),
});
const bring = (documents, files, choices = {}) =>
  readScenario([{ name: 'app.yaml', text: documents.join('\n---\n') }, ...files], undefined, () => choices);

test.each([
  [['2026-03-16T09:00:00Z', '2026-03-16T10:00:00Z'], 'time', '2026-03-16T09:00:00Z'],
  [['2026-03-16T10:00:00+09:00', '2026-03-16T09:00:00+09:00'], 'time', '2026-03-16T09:00:00+09:00'],
  [['2026-03-16 09:00 PDT', '2026-03-16 10:00 PDT'], 'time', '2026-03-16T09:00:00-07:00'],
  [['2026-03-08 01:00 CST', '2026-03-08 03:00 CDT'], 'time', '2026-03-08T01:00:00-06:00'],
  [['2026/3/16 9:00', '2026/3/16 10:00'], '時刻 (JST)', '2026-03-16T09:00:00+09:00'],
  [['2026年3月16日(月) 午後1時30分', '2026年3月16日(月) 14時30分'], '日時', '2026-03-16T13:30:00Z'],
  [['16.03.2026 9 Uhr', '16.03.2026 10.00 Uhr'], 'Zeit', '2026-03-16T09:00:00Z'],
  [['2026-03-16,9', '2026-03-16,10'], 'date,hour', '2026-03-16T09:00:00Z'],
  [['2026-03-16,9,5', '2026-03-16,10,5'], '日付,時,分', '2026-03-16T09:05:00Z'],
  [['2026,3,16,9', '2026,3,16,10'], 'year,month,day,hour', '2026-03-16T09:00:00Z'],
  [['9,30', '10,30'], 'hour,minute', '2026-01-05T09:30:00Z'],
  [['0930', '1030'], 'time', '2026-01-05T09:30:00Z'],
  [['1773651617', '1773655217'], 'time', '2026-03-16T09:00:17Z'],
  [['46097.375', '46097.4166666667'], 'time', '2026-03-16T09:00:00Z'],
  [['12 PM', '1 PM'], 'time', '2026-01-05T12:00:00Z'],
  [['23', '0'], 'hour', '2026-01-05T23:00:00Z'],
  [['0', '60'], '経過時間(分)', undefined],
  [['0', '1'], 'Zeit (Std.)', undefined],
])('an hour of traffic at %j under %s starts at %s', (times, heading, startTime) => {
  const { scenario } = bring([web], [csv(times, heading)]);
  expect([scenario.startTime, scenario.duration]).toEqual([startTime, 3600]);
});

test.each([
  ['UTC', '*', ['2026-03-16T07:00:00Z', '2026-03-16T09:00:00Z'], {}, [1, 4]],
  ['UTC', '1-5', ['2026-03-14T07:00:00Z', '2026-03-14T09:00:00Z'], {}, [1, 1]],
  ['Asia/Tokyo', '*', ['2026-03-16T08:00:17Z', '2026-03-16T10:00:17Z'], {}, [4, 1]],
  ['Asia/Tokyo', '*', ['07:00', '09:00'], { timeZone: 'Asia/Tokyo' }, [1, 4]],
  ['Europe/Berlin', '*', ['2026-07-01T05:00:00Z', '2026-07-01T07:00:00Z'], {}, [1, 4]],
])('a cron trigger in %s on days %s meets traffic at %j', (zone, days, times, choices, replicas) => {
  const run = new Run(bring([web, officeHours(zone, days)], [csv(times)], choices).scenario);
  expect(['50m', '80m'].map((time) => run.to(time).value('replicas/web'))).toEqual(replicas);
  expect(run.to('2h').value('load/web')).toBe(20);
});

test('a CronJob follows its time zone and the start time', () => {
  const job = `{ apiVersion: batch/v1, kind: CronJob, metadata: { name: report }, spec: { schedule: 0 9 * * *, timeZone: Asia/Tokyo, jobTemplate: { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: a, image: a }] } } } } } }`;
  const run = new Run(read(scenarioYaml('{ startTime: 2026-03-15T23:50:30Z }'), job).scenario);
  expect([569, 570].map((time) => run.to(time).pods('report').length)).toEqual([0, 1]);
});

test('a daily load peaks at its time of day', () => {
  const spec = '{ startTime: 2026-03-16T13:00:00+09:00, apps: { web: { load: { daily: { min: 0, max: 9 } } } } }';
  expect(new Run(read(scenarioYaml(spec), web).scenario).to('1h').value('load/web')).toBe(9);
});

test('a zone or a start time that does not exist is refused', () => {
  expect(read(web, officeHours('Tokyo')).said('refused')).toEqual([expect.stringContaining('IANA time zone')]);
  expect(read(scenarioYaml('{ startTime: 2026-02-30T09:00:00Z }')).scenario).toBeNull();
});

test('times without a zone are asked about when a schedule has one', () => {
  const { scenario, traffic } = bring([web, officeHours('Asia/Tokyo')], [csv(['09:00', '10:00'])]);
  expect([scenario, traffic[0].notes.at(-1).code]).toEqual([null, 'traffic-which-zone']);
});

test('files share one clock, whatever their days', () => {
  const files = [
    csv(['2026-03-16 09:00', '2026-03-16 10:00']),
    csv(['2026-03-20 08:30', '2026-03-20 09:30'], 'time', 'api'),
  ];
  const { startTime, apps } = bring([web, deploymentYaml('api')], files).scenario;
  expect([startTime, apps.web.load.points[0], apps.api.load.points[0]]).toEqual([
    '2026-03-16T08:30:00Z',
    [1800, 10],
    [0, 10],
  ]);
});

test("traffic is cut to a scenario's own start time, which a link keeps", () => {
  const { scenario } = bring([scenarioYaml('{ startTime: 2026-03-16T09:30:00Z }'), web], [csv(['09:00', '10:00'])]);
  expect(scenario.apps.web.load.points.flat()).toEqual([0, 15, 1800, 20]);
  expect(decodeLink(encodeLink({ scenario, time: 0 })).scenario.startTime).toBe('2026-03-16T09:30:00Z');
});

test('added to a noisy run, traffic plays as recorded from the moment shown', () => {
  const running = read(scenarioYaml('{ apps: { web: { load: 5, noise: 20% } } }'), web).scenario;
  const imported = readScenario([csv(['09:00', '10:00'])], running).scenario;
  const joined = { ...running, ...importRevision(imported, running, 600) };
  expect(joined.startTime).toBe('2026-01-05T08:50:00Z');
  expect(new Run(joined).to('40m').value('load/web')).toBe(15);
});
