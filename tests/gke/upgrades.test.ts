import { describe, expect, it } from 'vitest';
import { copyWorld } from '../../src/engine/checkpoint/checkpoint';
import { runHash } from '../../src/engine/run-hash';
import { advance } from '../../src/engine/simulation';
import { viewCluster, viewConfig } from '../../src/engine/views/cluster-view';
import { equivalentCommand } from '../../src/kubectl/equivalent';
import type { Change } from '../../src/scenario/actions';
import { budget, deployment } from '../support/manifests';
import { buildScenario, parseScenario, Run } from '../support/run';

const ZONES = ['us-central1-a', 'us-central1-b', 'us-central1-c'];
const UPGRADE = { upgrade: { pool: 'main' } };

function runOf(pool: object, manifests: object[] = [deployment('web')], cluster: object = {}): Run {
  const nodePools = [{ name: 'main', nodes: 3, ...pool }];
  return new Run(buildScenario({ cluster: { systemPods: 'perNode', nodePools, ...cluster } }, ...manifests));
}

const names = ({ world }: Run) => [...world.nodes.keys()];
const oldNodes = (run: Run, count = 3) => names(run).filter((name) => Number(name.slice(5)) <= count);
const range = (run: Run, series: string) => {
  const values = run.series(series).map(Number);
  return [Math.min(...values), Math.max(...values)];
};
const viewOf = ({ world }: Run, name: string) => viewCluster(world).nodes.find((node) => node.name === name);
const big = deployment('web', { replicas: 3, cpu: '3' });
const blocked = [big, budget('web', { maxUnavailable: 0 })];

describe('a surge upgrade', () => {
  it('replaces one node at a time by default, each after its successor is Ready', () => {
    const run = runOf({}, [big]).act(UPGRADE).to('1m');
    expect(viewOf(run, 'main-1')).toMatchObject({ status: 'upgrading', dueAt: 90, unschedulable: false });
    expect(run.why('node', 'main-1')).toContain('keeps its pods until its replacement is Ready');
    expect(viewCluster(run.world).pools[0]?.upgrade).toEqual({ done: 0, total: 3 });
    expect(run.value('costPerHour')).toBeCloseTo(4 * 0.134, 3);
    expect(names(run.to('10m'))).toEqual(['main-4', 'main-5', 'main-6']);
    expect(range(run, 'nodes')[0]).toBe(3);
    expect(range(run, 'pendingPods')).toEqual([0, 0]);
    expect(run.feed()).toContain('The upgrade of main is finished');
  });

  it('takes one zone at a time, and up to maxSurge + maxUnavailable nodes at once', () => {
    const upgradeSettings = { maxSurge: 2, maxUnavailable: 1 };
    const run = runOf({ nodes: 4, upgradeSettings }, undefined, { zones: ZONES }).act(UPGRADE);
    let most = 0;
    for (let time = 0; time < 900; time += 5) {
      const nodes = [...run.to(time).world.nodes.values()];
      expect(new Set(nodes.filter(({ upgrade }) => upgrade).map(({ zone }) => zone)).size).toBeLessThan(2);
      most = Math.max(most, run.world.pools.get('main')?.upgrade?.replacements.length ?? 0);
    }
    expect(most).toBe(3);
    expect([range(run, 'nodes')[0], range(run, 'targetNodes')[1], run.value('nodes')]).toEqual([11, 14, 12]);
    expect(oldNodes(run, 12)).toEqual([]);
  });

  it('honours a budget for one hour, and then forces the pod out', () => {
    const run = runOf({}, blocked).act(UPGRADE).to('61m');
    expect(viewOf(run, 'main-1')).toMatchObject({ status: 'upgrading', dueAt: 3690, unschedulable: true });
    expect(run.why('pool', 'main')).toMatch(/forced out \(until 1:01:30\)[^]*budget web/);
    expect(run.value('evictions/web')).toBe(0);
    expect(oldNodes(run.to('62m'))).toEqual(['main-2', 'main-3']);
    expect(run.value('evictions/web')).toBe(1);
    expect(run.feed()).toContain('whatever the budgets allow');
  });

  it('is not held by safe-to-evict', () => {
    const annotations = { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' };
    const run = runOf({}, [deployment('web', { replicas: 3, annotations })]).act(UPGRADE);
    expect(oldNodes(run.to('10m'))).toEqual([]);
  });

  it('leaves pods Pending in a full pool without surge', () => {
    const run = runOf({ upgradeSettings: { maxSurge: 0, maxUnavailable: 1 } }, [big]).act(UPGRADE);
    expect([run.to('1m').value('pendingPods'), run.value('nodes')]).toEqual([1, 2]);
    expect([oldNodes(run.to('10m')), run.value('readyPods/web'), range(run, 'targetNodes')[1]]).toEqual([[], 3, 3]);
  });

  it('surges past the maximum, and the autoscaler leaves both nodes alone', () => {
    const pool = { autoscaling: { minNodes: 1, maxNodes: 3 } };
    const run = runOf(pool, blocked, { profile: 'optimize-utilization' }).act(UPGRADE);
    expect(names(run.to('50m'))).toEqual(['main-1', 'main-2', 'main-3', 'main-4']);
  });

  it('waits out a stockout, and the autoscaler keeps the failed surge node', () => {
    const run = runOf({ autoscaling: { minNodes: 3, maxNodes: 5 } }).act({ stockout: { for: '30m' } }, UPGRADE);
    expect(run.to('29m').why('node', 'main-1')).toMatch(/the zone has no machine.*maxUnavailable to 1/);
    expect(run.value('evictions/web')).toBe(0);
    expect(names(run.to('40m'))).toEqual(['main-4', 'main-5', 'main-6']);
  });

  it('goes on in a stockout once a node may be unavailable', () => {
    const run = runOf({}).act({ stockout: {} }, UPGRADE).to('5m');
    run.act({ pool: { name: 'main', upgradeSettings: { maxUnavailable: 1 } } }).to('15m');
    expect([oldNodes(run), run.value('nodes'), run.value('targetNodes')]).toEqual([[], 3, 3]);
  });

  it('does not wait for the new node in a Spot pool', () => {
    expect(runOf({ spot: true }, [big]).act(UPGRADE).to('1m').value('pendingPods')).toBe(1);
  });

  it.each<[string, Change, number]>([
    ['a resize', { pool: { name: 'main', nodes: 1 } }, 1],
    ['a resize to nothing', { pool: { name: 'main', nodes: 0 } }, 0],
    ['a new machine type', { pool: { name: 'main', machineType: 'n2-standard-4' } }, 3],
    ['a dead node', { failNode: { node: 'main-1' } }, 3],
    ['a preemption', { reclaim: { node: 'main-1' } }, 3],
    ['a zone outage', { loseZone: { zone: 'us-central1-a', for: '5m' } }, 3],
    ['the pool’s deletion', { delete: { kind: 'NodePool', name: 'main' } }, 0],
  ])('ends at the right size after %s', (_, change, size) => {
    for (const upgradeSettings of [{}, { strategy: 'BLUE_GREEN', nodePoolSoakDuration: '1m' }]) {
      const run = runOf({ upgradeSettings }).act(UPGRADE).to('20s').act(change).to('40m');
      expect([run.value('nodes'), run.value('targetNodes'), oldNodes(run)]).toEqual([size, size, []]);
      expect([...run.world.nodes.values()].filter(({ upgrade }) => upgrade)).toEqual([]);
    }
  });

  it('moves a pool to another machine type by its settings, so an app without a budget stays up', () => {
    const run = runOf({ autoscaling: { minNodes: 3, maxNodes: 3 } }, [big]);
    run.act({ pool: { name: 'main', machineType: 'n2-standard-4' } }).to('15m');
    expect([...run.world.nodes.values()].map(({ hardware }) => hardware.machineType)).toEqual(
      Array(3).fill('n2-standard-4'),
    );
    expect([range(run, 'readyPods/web')[0], range(run, 'targetNodes')[1]]).toEqual([2, 4]);
  });

  it('gets past a stockout when the pool changes to machines that can be had', () => {
    const run = runOf({})
      .act({ stockout: { machineFamily: 'e2' } }, UPGRADE)
      .to('5m');
    run.act({ pool: { name: 'main', machineType: 'n2-standard-4' } }).to('15m');
    expect([run.value('nodes'), oldNodes(run)]).toEqual([3, []]);
  });

  it('adds nodes of the new type for Pending pods while old ones remain', () => {
    const run = runOf({ autoscaling: { minNodes: 3, maxNodes: 9 } }, [
      ...blocked,
      deployment('large', { replicas: 0, cpu: '6' }),
    ]);
    run
      .to('5m')
      .act({ pool: { name: 'main', machineType: 'e2-standard-8' } }, { scale: { app: 'large', replicas: 3 } });
    expect(run.to('15m').value('readyPods/large')).toBe(3);
  });

  it('refuses a soak of more than a week', () => {
    expect(() => runOf({ upgradeSettings: { strategy: 'BLUE_GREEN', nodePoolSoakDuration: '8d' } })).toThrow(
      /nodePoolSoakDuration: GKE allows at most 7 days/,
    );
  });

  it('continues from a checkpoint', () => {
    const run = runOf({}, [big]).act(UPGRADE).to('100s');
    const copy = copyWorld(run.world);
    advance(copy, run.scenario.timeline, 600);
    expect(runHash(copy)).toBe(runHash(run.to('10m').world));
  });

  it('takes every pool in turn if none is named, and no pool twice at once', () => {
    const run = runOf({ nodes: 1 })
      .act({ pool: { name: 'side', nodes: 1 } })
      .to('5m');
    expect(names(run.act({ upgrade: {} }, UPGRADE))).toEqual(['main-1', 'side-1', 'main-2']);
    expect(run.feed()).toContain('main is being upgraded already');
    expect(names(run.to('15m'))).toEqual(['main-2', 'side-2']);
  });
});

it('keeps the blue nodes through every soak, and then deletes a pod despite its budget', () => {
  const upgradeSettings = { strategy: 'BLUE_GREEN', batchNodeCount: 2, batchSoakDuration: '10m' };
  const run = runOf({ nodes: 6, upgradeSettings }, [deployment('web'), budget('web', { maxUnavailable: 0 })]);
  run.act(UPGRADE).to('91m');
  expect([run.value('nodes'), run.value('evictions/web')]).toEqual([12, 0]);
  expect(viewOf(run, 'main-1')).toMatchObject({ status: 'upgrading', dueAt: 90 + 90 * 60 });
  expect([run.to('93m').value('nodes'), run.value('evictions/web'), run.value('readyPods/web')]).toEqual([6, 1, 1]);
});

describe('upgrade settings', () => {
  it('are refused if nothing could be replaced, or for the other strategy', () => {
    expect(() => runOf({ upgradeSettings: { maxSurge: 0 } })).toThrow(/upgradeSettings\.maxSurge: .*cannot both be 0/);
    expect(() => runOf({ upgradeSettings: { batchNodeCount: 2 } })).toThrow(/batchNodeCount: This needs strategy/);
  });

  it('come from gcloud, which leaves out a zero', () => {
    const imported = (settings: string) =>
      parseScenario(
        `{ name: main, config: { machineType: e2-medium }, locations: [us-east1-b], upgradeSettings: ${settings} }`,
      ).cluster.nodePools?.[0]?.upgradeSettings;
    expect(imported('{ maxUnavailable: 2, strategy: SURGE }')).toEqual({ maxSurge: 0, maxUnavailable: 2 });
    expect(imported('{ maxSurge: 1, strategy: SURGE }')).toBeUndefined();
    expect(
      imported(
        '{ strategy: BLUE_GREEN, blueGreenSettings: { nodePoolSoakDuration: 1800s, standardRolloutPolicy: { batchPercentage: 0.25 } } }',
      ),
    ).toEqual({ strategy: 'BLUE_GREEN', batchPercentage: 0.25, nodePoolSoakDuration: '30m' });
  });

  it('become commands', () => {
    const config = viewConfig(runOf({ upgradeSettings: { maxSurge: 3 } }).world);
    expect(equivalentCommand(UPGRADE, config)).toBe('gcloud container clusters upgrade "$CLUSTER" --node-pool=main');
    expect(equivalentCommand({ pool: { name: 'main', upgradeSettings: { maxUnavailable: 1 } } }, config)).toBe(
      'gcloud container node-pools update main --cluster="$CLUSTER" --max-surge-upgrade=3 --max-unavailable-upgrade=1',
    );
  });
});
