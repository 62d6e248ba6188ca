import { assert, expect, test } from 'vitest';
import { libraryScenario, Run } from '../../../../tests/support/run';
import { viewCluster } from '../../../engine/views/cluster-view';
import { seriesOf } from '../../../engine/views/sample';
import type { Scenario } from '../../../scenario/scenario';
import { english } from '../../../text/catalog';
import { delaysOf } from '../../../worker/delays';
import type { Range } from '../axes';
import { loadNotes } from '../notes/causes';
import type { Box } from '../notes/placement';
import { appCharts, focusOn } from '../specs/app-charts';
import type { ChartSpec } from '../specs/chart-spec';
import { clusterCharts } from '../specs/cluster-charts';
import { drawChart, drawTail, isOutdated } from './drawing';

function chartsOf(scenario: Scenario, app: string, horizon: number) {
  const { world } = new Run(scenario).to(horizon);
  const run = { scenario, horizon, series: seriesOf(world), decisions: world.history.decisions };
  const specs = viewCluster(world)
    .workloads.flatMap((each) => (each.app === app ? appCharts(focusOn(each, 'blue', run.series), english) : []))
    .concat(clusterCharts([], english));
  const draw = (
    id: string,
    range: Range = [0, horizon],
    size = { width: 800, height: 160 },
    more?: Partial<ChartSpec>,
  ) => {
    const spec = specs.find((each) => each.id === id);
    assert(spec);
    const delays = delaysOf({ ...run, timeline: scenario.timeline }, [app], range);
    return drawChart({ ...spec, ...more }, { ...run, delays }, range, size, english);
  };
  const notes = (id: string, range?: Range) => draw(id, range).notes.map(({ text, from, to }) => [text, from, to]);
  return { specs, draw, notes };
}

const flashSale = libraryScenario('examples/flash-sale');
const sale = chartsOf(flashSale, 'web', 2100);

test('a rush is marked with its cause and with each delay of the loop', () => {
  expect(sale.notes('traffic')).toEqual(
    expect.arrayContaining([
      ['Load rises', 60, 60],
      ['Load falls', 540, 540],
      ['failed', expect.any(Number), expect.any(Number)],
    ]),
  );
  expect(sale.notes('metric')).toEqual([['HPA reacts in 15 s', 60, 75]]);
  expect(sale.notes('replicas')).toEqual(
    expect.arrayContaining([
      ['13 Pending', 135, 220],
      ['node boot 90 s', 130, 220],
      ['HPA waits 5 min', 555, 855],
    ]),
  );
  expect(sale.notes('nodes').map(([text]) => text)).toContainEqual(
    expect.stringMatching(/^unneeded for 10(\.\d)? min$/),
  );
});

test('of delays of one kind that overlap, one is marked', () => {
  const waits = sale.notes('nodes').filter(([text]) => String(text).startsWith('unneeded'));
  expect(waits).toHaveLength(1);
});

test('an HPA at its minimum is not said to wait', () => {
  expect(chartsOf(libraryScenario('examples/retry-storm'), 'api', 200).notes('replicas', [0, 360])).toEqual([]);
});

test('a delay that is still running is marked up to its due time', () => {
  expect(chartsOf(flashSale, 'web', 135).notes('nodes', [0, 360])).toEqual([['node boot 90 s', 130, 220]]);
  expect(chartsOf(flashSale, 'web', 700).notes('replicas', [400, 900])).toEqual([['HPA waits 5 min', 555, 855]]);
});

test('the delays are those of the run', () => {
  const patch = { spec: { behavior: { scaleDown: { stabilizationWindowSeconds: 60 } } } };
  const shorter = { at: 0, patch: { kind: 'HorizontalPodAutoscaler', name: 'web', patch } } as const;
  const { notes } = chartsOf({ ...flashSale, timeline: [shorter, ...flashSale.timeline] }, 'web', 900);
  expect(notes('replicas', [400, 900]).map(([text]) => text)).toEqual(['HPA waits 1 min']);
});

test('another app’s pods chart does not claim the nodes that were added for web', () => {
  expect(chartsOf(flashSale, 'api', 300).notes('replicas')).toEqual([]);
});

test('a VPA’s chart marks its first recommendation and its round of evictions', () => {
  const { notes } = chartsOf(libraryScenario('examples/right-sizing'), 'api', 600);
  expect(notes('cpu')).toEqual([
    ['VPA evicts 6 pods in 5 min', 60, 360],
    ['first VPA recommendation', 0, 0],
  ]);
});

test('the tolerance is shaded around the target', () => {
  expect(sale.draw('metric').zone?.values).toEqual([expect.closeTo(54), expect.closeTo(66)]);
});

test('a measured series keeps its own times, also beyond the run, and counts for the axis', () => {
  const points = [
    [0, 3],
    [300, 37],
    [2400, 9],
  ] as const;
  const measured = [{ series: 'replicas/web', label: 'measured', points }] as const;
  const { traces, top } = sale.draw('replicas', [0, 2700], undefined, { measured: [...measured] });
  expect(traces.at(-1)).toMatchObject({ look: 'dotted', points: points.map(([time, value]) => ({ time, value })) });
  expect(top).toBe(40);
});

test('labels stay inside the plot and clear of each other at every size', () => {
  const touch = (a: Box, b: Box) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  let labelled = 0;
  for (const { id } of sale.specs)
    for (const width of [300, 640, 1100])
      for (const height of [48, 70, 220]) {
        const labels = sale.draw(id, undefined, { width, height }).notes.map(({ label }) => label);
        labelled += labels.length;
        for (const label of labels) {
          expect(label.left >= 0 && label.right <= width && label.top >= 0 && label.bottom <= height).toBe(true);
          expect(labels.filter((other) => touch(label, other))).toEqual([label]);
        }
      }
  expect(labelled).toBeGreaterThan(50);
});

test('a tail continues a drawing with the run’s own samples', () => {
  const size = { width: 2000, height: 160 };
  const early = chartsOf(flashSale, 'web', 62).draw('replicas', [0, 300], size);
  const { series } = chartsOf(flashSale, 'web', 200).draw('replicas');
  const tail = drawTail(early, series);
  assert(tail);
  expect(tail.traces).toHaveLength(2);
  for (const [place, { name, points }] of tail.traces.entries()) {
    const [first, ...rest] = points;
    expect(first).toEqual(early.traces[place]?.points.at(-1));
    expect(rest.at(-1)?.time).toBe(200);
    expect(rest).toEqual(rest.map(({ time }) => ({ time, value: series[name]?.[series.time.indexOf(time)] })));
    expect(new Set(rest.map(({ value }) => value))).toEqual(new Set(series[name]?.slice(series.time.indexOf(65))));
  }
  expect(tail.shades?.map(({ name }) => name)).toEqual(['gap']);
  expect(drawTail(early, early.series)).toBeNull();
  // Nothing is known of the time between.
  expect(drawTail(early, { time: [100, 105] })).toBeNull();
});

test('a drawing is outdated once a line leaves its axis, or the run is shorter', () => {
  const early = chartsOf(flashSale, 'web', 30).draw('replicas', [0, 300]);
  const isOutdatedAt = (time: number) => isOutdated(early, chartsOf(flashSale, 'web', time).draw('replicas').series);
  expect([10, 50, 200].map(isOutdatedAt)).toEqual([true, false, true]);
});

test('a change of load is called a rise or a fall only when that is certain', () => {
  const timeline: Scenario['timeline'] = [
    { at: 10, by: 'user', load: { app: 'web', to: 500, for: '1m' } },
    { at: 30, by: 'user', load: { app: 'web', to: 200 } },
    { at: 100, by: 'user', load: { app: 'web', to: 150 } },
    { at: 200, load: { app: 'api', to: 1 } },
  ];
  expect(loadNotes({ ...flashSale, timeline }, 'web', english).map(({ text }) => text)).toEqual([
    'You raised the load',
    'You changed the load',
    'You lowered the load',
  ]);
});
