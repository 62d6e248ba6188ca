import { describe, expect, test } from 'vitest';
import { applyEdits, CHANGE_KINDS } from '../../src/analysis/tune-all/edits';
import { withScaledSizes } from '../../src/analysis/tune-all/pool-edits';
import { stressTest } from '../../src/analysis/tune-all/stress';
import { tuneAll } from '../../src/analysis/tune-all/tune-all';
import { runWhole } from '../../src/analysis/tune-all/whole-run';
import { worseApps } from '../../src/analysis/tune-all/worse-apps';
import { readScenario } from '../../src/scenario/read';
import { writeScenario } from '../../src/scenario/write';
import { cpuHpa, deployment } from '../support/manifests';
import { buildScenario, parseScenario } from '../support/run';

const usage = { cpuPerRequest: '10ms', memory: '200Mi', startup: '10s' };
const allBut = (...kinds) => CHANGE_KINDS.filter((kind) => !kinds.includes(kind));

const wasteful = (more = {}) =>
  buildScenario(
    {
      duration: '1h',
      cluster: { nodePools: [{ name: 'main', nodes: 6, autoscaling: { minNodes: 6, maxNodes: 12 } }] },
      apps: { web: { ...usage, load: 150, fitted: { cpuPerRequest: ['9ms', '11ms'] } }, mail: { ...usage, load: 10 } },
      ...more,
    },
    deployment('web', { replicas: 12, cpu: '1', memory: '2Gi' }),
    cpuHpa('web', 12, 30, 40),
    deployment('mail', { replicas: 3, cpu: '1', memory: '2Gi' }),
  );

describe('tuning the whole cluster', () => {
  test('the written scenario costs what was promised, and the savings add up', () => {
    const { monthlyCost, changes, scenario } = tuneAll(wasteful());
    const rerun = runWhole(parseScenario(writeScenario(scenario)));
    expect(monthlyCost.after).toBeLessThan(0.6 * monthlyCost.before);
    expect(rerun.figures.cost * 730).toBeCloseTo(monthlyCost.after, 6);
    expect(rerun.figures.servedPercent).toBeGreaterThan(99.98);
    const savings = changes.map(({ monthlySaving }) => monthlySaving);
    expect(savings).toEqual(savings.toSorted((a, b) => b - a));
    expect(savings.reduce((a, b) => a + b)).toBeCloseTo(monthlyCost.before - monthlyCost.after, 6);
  });

  test('a rerun from the patched chart and today’s pool size costs what was promised', () => {
    const given = wasteful({ measured: { 'replicas/web': [['0s', 12]] } });
    const { monthlyCost, changes, scenario } = tuneAll(given, allBut('hpa', 'requests', 'pool-size', 'spot'));
    expect(changes.flatMap(({ kinds }) => kinds)).toContain('spot');
    const [main, spot] = scenario.cluster.nodePools;
    const cluster = { nodePools: [{ ...main, nodes: 6 }, spot] };
    const chart = structuredClone(scenario.manifests);
    delete chart[0].spec.replicas;
    const rerun = readScenario([
      { name: 'scenario.yaml', text: writeScenario({ ...given, cluster, manifests: [] }) },
      { name: 'chart.json', text: JSON.stringify(chart) },
    ]);
    expect(runWhole(rerun.scenario).monthlyCost).toBeCloseTo(monthlyCost.after, 6);
  });

  test('a request covers measured CPU that the load does not explain, if it lasts', () => {
    const requestWith = (minutes: number) => {
      const cpu = Array.from({ length: 60 }, (_, minute) => [60 * minute, minute < minutes ? 600 : 33]);
      const { changes } = tuneAll(wasteful({ measured: { 'cpuUsed/mail': cpu } }), allBut('requests', 'pool-size'));
      return changes
        .flatMap(({ edits }) => edits)
        .find((edit) => edit.name === 'mail' && edit.setting === 'cpu-request').to;
    };
    expect([requestWith(20), requestWith(3)]).toEqual(['600m', '50m']);
  });

  test('an expectation holds back only its own app, and a single zone is said to fail', () => {
    const given = wasteful({ expect: [{ from: '0s', series: 'replicas/web', atLeast: 12 }] });
    const { changes, unmet, stressToday } = tuneAll(given, allBut('hpa', 'requests', 'pool-size'));
    const edits = changes.flatMap((change) => change.edits.map(({ name, setting }) => `${name} ${setting}`));
    expect(unmet).toEqual([]);
    expect(edits).toContain('mail cpu-request');
    expect(edits).not.toContain('web min-replicas');
    expect(stressToday).toMatchObject({ fit: { failedApps: [] }, spike: { failedApps: [] }, reclaim: null });
    expect(stressToday.zone?.failedApps).toEqual(['web', 'mail']);
  });

  test('a new machine type lists the limits that it scales, and every other kind is accounted for', () => {
    const nodePools = [
      { name: 'main', machineType: 'e2-standard-16', nodes: 1, autoscaling: { minNodes: 1, maxNodes: 3 } },
    ];
    const given = buildScenario(
      { duration: '10m', cluster: { nodePools }, apps: { web: { ...usage, load: 10 } } },
      deployment('web', { replicas: 2, cpu: '1', memory: '1Gi' }),
    );
    const { changes, scenario, rejected, hasOneZone } = tuneAll(given, allBut('machine-type', 'spot', 'hpa'));
    const [{ machineType, autoscaling }] = scenario.cluster.nodePools;
    const listed = Object.fromEntries(changes[0].edits.map(({ setting, to }) => [setting, to]));
    const { 'min-nodes': min = '1', 'max-nodes': max = '3' } = listed;
    expect([listed['machine-type'], +min, +max]).toEqual([machineType, autoscaling.minNodes, autoscaling.maxNodes]);
    expect([rejected[0], hasOneZone]).toEqual([{ kind: 'hpa', reason: 'nothing', monthlyCost: null }, true]);
    const edit = { name: 'main', setting: 'machine-type', from: 'e2-standard-16', to: 'e2-standard-8' };
    expect(withScaledSizes([edit], given, applyEdits(given, [edit])).slice(1)).toEqual([
      { name: 'main', setting: 'min-nodes', from: '1', to: '2' },
      { name: 'main', setting: 'max-nodes', from: '3', to: '6' },
    ]);
  });

  test('it adds capacity where an expectation fails today', () => {
    const capped = buildScenario(
      {
        duration: '30m',
        apps: { web: { ...usage, load: 200, maxCpu: '500m' } },
        expect: [{ from: '15m', series: 'servedPercent/web', atLeast: 99.9 }],
      },
      deployment('web', { replicas: 3, cpu: '500m', memory: '256Mi' }),
      cpuHpa('web', 2, 3, 60),
    );
    expect(tuneAll(capped, CHANGE_KINDS).unmet).toHaveLength(1);
    const { unmet, changes } = tuneAll(capped, allBut('capacity'));
    expect(unmet).toEqual([]);
    expect(changes[0]?.edits).toEqual([{ name: 'web', setting: 'max-replicas', from: '3', to: '9' }]);
  });

  test('an app that always fails neither hides the harm to another nor counts against Spot', () => {
    const result = (web: number) => ({
      servedPercent: 40,
      failedApps: ['web', 'mail'],
      servedByApp: { web, mail: 40 },
    });
    expect([worseApps(result(98), result(60)), worseApps(result(98), result(96))]).toEqual([['web'], []]);
    const nodePools = [
      { name: 'main', nodes: 2 },
      { name: 'spot', spot: true, nodes: 1, taints: [{ key: 'spot', effect: 'NoSchedule' }] },
    ];
    const overloaded = buildScenario(
      { duration: '5m', cluster: { nodePools }, apps: { mail: { ...usage, load: 100, maxCpu: '200m' } } },
      deployment('mail', { replicas: 2 }),
    );
    const { spike, reclaim } = stressTest(runWhole(overloaded));
    expect([spike?.failedApps, reclaim?.failedApps]).toEqual([['mail'], []]);
  });

  test('it names assumed pools, also after the scenario was saved', () => {
    const text = JSON.stringify(deployment('web', { replicas: 12, cpu: '1' }));
    const imported = parseScenario(writeScenario(readScenario([{ name: 'web.json', text }]).scenario));
    const poolsIn = (scenario) => tuneAll({ ...scenario, duration: 60 }, CHANGE_KINDS).assumedPools;
    expect([poolsIn(imported), poolsIn(wasteful())]).toEqual([['default-pool'], []]);
  });

  test('it cuts nothing on assumed usage', () => {
    const { changes, unmeasured } = tuneAll(wasteful({ apps: {} }), allBut('hpa', 'requests', 'pool-size'));
    expect(unmeasured).toEqual(['web', 'mail']);
    expect(changes.flatMap(({ edits }) => edits).filter(({ name }) => name !== 'main')).toEqual([]);
  });
});
