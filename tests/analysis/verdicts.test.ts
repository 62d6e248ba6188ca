import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { measureRun, trackFigures } from '../../src/analysis/figures';
import { withSettingsFromStart } from '../../src/analysis/from-start';
import { DEFAULT_GOAL, missedParts } from '../../src/analysis/goal';
import { reportRun } from '../../src/analysis/report';
import { planFor, search } from '../../src/analysis/tune/search';
import { buildCandidate } from '../../src/analysis/tune/settled-start';
import { runTrial, surveyScenario } from '../../src/analysis/tune/trials';
import { startRun } from '../../src/engine/simulation';
import { seriesOf } from '../../src/engine/views/sample';
import { checkExpectations } from '../../src/analysis/expectations';
import { decodeLink, encodeLink } from '../../src/scenario/link';
import { readScenario } from '../../src/scenario/read';
import { writeScenario } from '../../src/scenario/write';
import { withAnalysis } from '../../src/text/analysis-catalog';
import { english } from '../../src/text/catalog';
import { describeStanding, describeVerdict, formatShown } from '../../src/text/explain/analysis';
import { outcomeRows } from '../../src/text/explain/outcome-rows';
import { thinSeries } from '../../src/worker/frames';
import { buildScenario, parseScenario } from '../support/run';

const t = withAnalysis(english, 'en');
const container = (name, cpu, memory) => ({ name, image: name, resources: { requests: { cpu, memory } } });
const web = (...sidecars) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web' },
  spec: {
    replicas: 1,
    selector: { matchLabels: { app: 'web' } },
    template: {
      metadata: { labels: { app: 'web' } },
      spec: { containers: [container('app', '900m', '1Gi'), ...sidecars] },
    },
  },
});
const SERVING = { web: { load: 10, cpuPerRequest: '10ms', memory: '64Mi' } };

async function tune(scenario, app, knob, values) {
  const survey = surveyScenario(scenario);
  const subject = survey.apps.find((each) => each.app === app);
  const plan = planFor(survey.scenario, subject, {
    goal: { ...DEFAULT_GOAL, latencyP95Ms: 1000 },
    axes: [{ knob, values }],
    maxCandidates: 9,
  });
  return { plan, tuning: await search(plan, async (trial) => runTrial(plan.study, trial, 1000)) };
}

function check(spec, until) {
  const scenario = buildScenario(spec, web());
  const world = startRun(scenario);
  const checkOptions = { figures: trackFigures(world, 300), watchers: [], isCutShort: until !== undefined };
  return {
    world,
    results: checkExpectations(world, { ...scenario, duration: until ?? scenario.duration }, checkOptions),
  };
}

describe('a small app beside a large one', () => {
  const scenario = parseScenario(readFileSync('fixtures/verdicts/small-app.yaml', 'utf8'));
  const capped = measureRun(buildCandidate({ scenario, app: 'checkout', pool: 'main' }, { 'max-replicas': '2' }), 300);

  test('misses the goal, although the pooled figures meet it', () => {
    expect(capped.servedPercent).toBeGreaterThan(99.9);
    expect(capped.apps.checkout).toMatchObject({ requestsOffered: 27_000, requestsFailed: capped.requestsFailed });
    expect(capped.apps.checkout.servedPercent).toBeCloseTo(66.8, 0);
    expect(missedParts(capped, DEFAULT_GOAL)).toEqual(['servedPercent', 'latencyP95Ms']);
    expect(describeStanding({ figures: capped, rechecks: [] }, DEFAULT_GOAL, t)).toMatch(/\(checkout\)$/);
  });

  test('is not starved by Tune', async () => {
    const { tuning } = await tune(scenario, 'checkout', 'max-replicas', ['2', '12']);
    expect(tuning.points.find(({ id }) => id === tuning.recommended).choice).toEqual({});
  });

  test('has rows of its own in a comparison', () => {
    const rows = outcomeRows({ baseline: { figures: measureRun(scenario, 300) }, current: { figures: capped } }, t);
    const values = { baseline: 100, current: capped.apps.checkout.servedPercent };
    expect(rows.filter(({ name }) => name === 'servedPercent')).toMatchObject([
      { app: null, values },
      { app: 'checkout', values },
    ]);
  });
});

describe('expectations', () => {
  const outage = (from, to) => [
    { at: from, scale: { app: 'web', replicas: 0 } },
    { at: to, scale: { app: 'web', replicas: 1 } },
  ];

  test('ten bad seconds in a week fail a window, and stay on the chart', () => {
    const at = 3 * 86_400 + 77;
    const { world, results } = check({
      duration: '7d',
      apps: SERVING,
      timeline: outage(at, at + 10),
      expect: [{ series: 'servedPercent/web', atLeast: 99 }],
    });
    expect(results).toMatchObject([{ holds: false, actual: 0, time: at }]);
    expect(Math.min(...thinSeries(seriesOf(world), null)['servedPercent/web'])).toBe(0);
  });

  test.each([
    [{ to: 60, series: 'readyPods/web', atLeast: 1 }, { holds: true }],
    [
      { to: 61, series: 'readyPods/web', atLeast: 1 },
      { holds: false, time: 61 },
    ],
    [
      { from: 62, to: 62, series: 'readyPods/web', atLeast: 1 },
      { holds: false, time: 62 },
    ],
    [{ from: 90, series: 'servedPercent/web', equals: 100 }, { holds: true }],
    [
      { from: 90, to: '1h', series: 'nodes', atLeast: 0 },
      { holds: false, lack: 'neverReached' },
    ],
    [
      { series: 'backlog/web', atMost: 5 },
      { holds: false, lack: 'noSuchName' },
    ],
    [{ summary: 'requestsOffered/web', equals: 1200 }, { holds: true }],
    [{ summary: 'servedPercent/web', atLeast: 99.9 }, { holds: false }],
    [{ summary: 'cost', atMost: 3 }, { holds: true }],
    [
      { summary: 'cost/web', atMost: 3 },
      { holds: false, lack: 'noSuchName' },
    ],
  ])('%j gives %j', (claim, result) => {
    const { results } = check({ duration: 120, apps: SERVING, timeline: outage(61, 63), expect: [claim] });
    expect(results).toMatchObject([result]);
  });

  test('a run that is cut short checks the part of a window that it reaches', () => {
    const claims = [30, 100].map((from) => ({ from, to: 110, series: 'readyPods/web', atLeast: 1 }));
    const { results } = check({ apps: SERVING, timeline: outage(61, 63), expect: claims }, 70);
    expect(results).toMatchObject([{ expectation: { from: 30 }, holds: false }]);
  });

  test('without requests, nothing counts as served', () => {
    const claims = [
      { summary: 'servedPercent' },
      { series: 'servedPercent/web' },
      { at: 5, series: 'servedPercent/web' },
    ];
    const spec = { duration: 60, apps: { web: {} }, expect: claims.map((claim) => ({ ...claim, atLeast: 99 })) };
    expect(check(spec).results.map(({ holds, lack }) => holds || lack)).toEqual(Array(3).fill('noRequests'));
    expect(formatShown(measureRun(buildScenario(spec, web()), 300), 'servedPercent', t)).toBe('no requests');
  });

  test.each([
    { at: 1, to: 2, series: 'nodes' },
    { from: 2, to: 1, series: 'nodes' },
    { at: 1, summary: 'cost' },
    { series: 'nodes', summary: 'cost' },
    { at: 1 },
  ])('%j is refused', (claim) => {
    expect(() => buildScenario({ expect: [{ ...claim, atLeast: 1 }] }, web())).toThrow(/expect\[0\]/);
  });

  test('each form is written as it was read, and a misspelt name in one is reported', () => {
    const claims = [
      { from: '5m', series: 'readypods/web', atLeast: 1 },
      { to: '5m', series: 'nodes/defalt-pool', atLeast: 1 },
      { summary: 'servedPercent/wbe', atLeast: 1 },
      { summary: 'costs', atLeast: 1 },
    ];
    const scenario = buildScenario({ expect: claims }, web());
    const again = readScenario([{ name: 'a.yaml', text: writeScenario(scenario) }]);
    expect(again.scenario.expect).toEqual(scenario.expect);
    expect(again.notes.filter(({ code }) => code === 'unknown-name').map(({ values }) => values.suggestion)).toEqual([
      'readyPods/web',
      'default-pool',
      'web',
      'cost',
    ]);
  });
});

describe('usage that nobody measured', () => {
  const bare = buildScenario({ duration: 120 }, web());
  const withFile = (name, text) =>
    readScenario([
      { name: 'a.yaml', text: writeScenario(bare) },
      { name, text },
    ]).scenario;
  const outcome = (scenario) => {
    const { figures, findings } = reportRun(scenario, 300);
    return [
      figures.apps.web.assumed,
      findings.filter(({ kind }) => kind === 'overRequested').map(({ resource }) => resource),
    ];
  };
  const ALL = ['load', 'cpu', 'memory'];

  test('is no finding, also once it is written out, saved and shared', () => {
    const edited = withSettingsFromStart({
      ...bare,
      timeline: [{ at: 5, by: 'user', scale: { app: 'web', replicas: 2 } }],
    });
    expect(edited.apps.web.load).toBe(30);
    const reopened = [
      parseScenario(writeScenario(edited)),
      decodeLink(encodeLink({ scenario: edited, time: 0 })).scenario,
    ];
    for (const scenario of [bare, ...reopened]) expect(outcome(scenario)).toEqual([ALL, []]);
  });

  test('ends part by part, with traffic, a measurement or an edit', () => {
    const traffic = withFile('t.csv', 'time,rps\n09:00,5\n09:02,5');
    expect(outcome(parseScenario(writeScenario(traffic)))).toEqual([['cpu', 'memory'], []]);
    const top = withFile('top.txt', 'NAME CPU(cores) MEMORY(bytes)\nweb-7d9c4b6f5d-x2k9p 50m 100Mi');
    expect(outcome(top)).toEqual([[], ['cpuMilli', 'memoryBytes']]);
    const edited = { ...bare, timeline: [{ at: 30, app: { name: 'web', memory: '90Mi' } }] };
    expect(outcome(edited)).toEqual([['load', 'cpu'], ['memoryBytes']]);
  });

  test('is no finding where a field or a sidecar was left out', () => {
    expect(outcome(buildScenario({ duration: 60, apps: { web: { load: 5 } } }, web()))[1]).toEqual([]);
    const sidecar = container('proxy', '900m', '1Gi');
    expect(outcome(buildScenario({ duration: 60, apps: SERVING }, web(sidecar)))[1]).toEqual([]);
  });

  test('gets no saving from Tune, which says what to import', async () => {
    const { tuning } = await tune(bare, 'web', 'machine-type', ['e2-standard-2']);
    expect(describeVerdict(tuning, DEFAULT_GOAL, t)).toMatch(
      /^This is only an illustration[^%]*kubectl top pods[^%]*$/,
    );
  });
});
