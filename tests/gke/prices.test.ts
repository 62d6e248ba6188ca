import { describe, expect, it } from 'vitest';
import { measureRun } from '../../src/analysis/figures';
import { runHash } from '../../src/engine/run-hash';
import { commandText } from '../../src/text/command-catalog';
import { describeBill } from '../../src/text/explain/bill';
import { deployment } from '../support/manifests';
import { buildScenario, Run } from '../support/run';

const site = deployment('site');
const withPool = (pool: object, cluster: object = {}, spec: object = {}) =>
  buildScenario(
    { duration: '1m', cluster: { ...cluster, nodePools: [{ name: 'main', nodes: 10, ...pool }] }, ...spec },
    site,
  );
const rateOf = (pool: object, cluster?: object) => new Run(withPool(pool, cluster)).value('costPerHour');
const billOf = (pool: object, cluster?: object) =>
  describeBill([measureRun(withPool(pool, cluster), 500)], commandText);

describe('prices', () => {
  it.each([
    ['c4-standard-8', 0.395],
    ['c4a-standard-8', 0.359],
    ['c3d-standard-8', 0.363],
    ['a3-highgpu-1g', 11.061],
    ['m2-ultramem-208', 42.112],
    ['n2-custom-6-20480', 0.288],
  ])('has %s at $%d an hour', (machineType, price) => {
    expect(rateOf({ machineType, nodes: 1 })).toBeCloseTo(price, 3);
  });

  it('goes by the region of the first zone, whether the cluster or a pool names it', () => {
    const zones = ['southamerica-east1-a'];
    expect(rateOf({}, { zones })).toBeCloseTo(1.34 * 1.587, 2);
    expect(rateOf({ zones })).toBeCloseTo(1.34 * 1.587, 2);
  });

  it('prefers a stated region, and has a factor of its own for Spot', () => {
    const cluster = { region: 'asia-northeast1' };
    expect(rateOf({ machineType: 'n2-standard-4' }, cluster)).toBeCloseTo(1.942 * 1.283, 2);
    expect(rateOf({ machineType: 'n2-standard-4', spot: true }, cluster)).toBeCloseTo(0.921 * 0.71, 2);
  });

  it('prices the running nodes again when the region changes', () => {
    const run = new Run(withPool({})).to('1h').act({ cluster: { region: 'asia-northeast1' } });
    expect(run.to('2h').value('cost')).toBeCloseTo(1.34 * 2.283, 2);
  });

  it('refuses an unknown region, and says whose prices stand in for unknown ones', () => {
    expect(() => rateOf({}, { region: 'asia-northest1' })).toThrow(/cluster\.region.*Did you mean asia-northeast1/);
    expect(billOf({}, { zones: ['europe-west99-a'] })).toContain(
      'No price in europe-west99 is known for e2, so that of us-central1',
    );
    expect(billOf({ machineType: 't2a-standard-4' }, { region: 'asia-northeast1' })).toContain('is known for t2a');
    expect(billOf({})).toMatch(
      /^On Standard, the cost is the list price of the nodes in us-central1\. The cost leaves out disks.*cluster fee/,
    );
  });
});

describe('Spot preemption at a rate', () => {
  const reclaims = ({ world }: Run) => (world.pools.get('main')?.nodesCreated ?? 0) - 20;
  const runOf = (pool: object, seed = 1, parameters = {}) =>
    new Run(withPool({ nodes: 20, spot: true, ...pool }, { systemPods: 'none', parameters }, { seed }));

  it('takes about that share of the nodes each hour, and replaces them', () => {
    const run = runOf({ preemptionRate: '100%' }).to('5h');
    // 100 are expected, with a standard deviation of 10.
    expect(reclaims(run)).toBeGreaterThan(70);
    expect(reclaims(run)).toBeLessThan(130);
    expect(run.value('targetNodes')).toBe(20);
  });

  it('follows the seed', () => {
    const hashOf = (seed: number) => runHash(runOf({ preemptionRate: 0.5 }, seed).to('30m').world);
    expect(hashOf(1)).toBe(hashOf(1));
    const times = (seed: number) => runOf({ preemptionRate: 0.5 }, seed).to('30m').changes('nodes');
    expect(times(1)).not.toEqual(times(2));
  });

  it('starts and stops with the setting, and falls back on the parameter', () => {
    const run = runOf({}).to('1h');
    expect(reclaims(run)).toBe(0);
    run.act({ cluster: { parameters: { spotPreemptionRate: 1 } } }).to('2h');
    const taken = reclaims(run.act({ pool: { name: 'main', preemptionRate: 0 } }).to('121m'));
    expect(taken).toBeGreaterThan(5);
    expect(reclaims(run.to('4h'))).toBe(taken);
  });

  it('needs Spot', () => {
    expect(() => rateOf({ preemptionRate: '5%' })).toThrow(/nodePools\[0\]\.preemptionRate: This needs spot: true/);
  });
});

it('bills nothing for a machine that is out of stock, and bills it once it can be had', () => {
  const run = new Run(
    buildScenario({ cluster: { nodePools: [{ name: 'gpu', machineType: 'a3-highgpu-8g', nodes: 0 }] } }),
  );
  run.act({ stockout: { for: '5m' } }, { pool: { name: 'gpu', nodes: 1 } });
  expect([run.to('4m').value('cost'), run.to('6m').value('costPerHour')]).toEqual([0, 88.49]);
});

it('gives the limits of a custom type that is outside them', () => {
  expect(() => buildScenario({ cluster: { nodePools: [{ name: 'main', machineType: 'n2-custom-4-1024' }] } })).toThrow(
    'at most 80 vCPUs, and 512 to 8192 MiB for each',
  );
});
