import { meanBy, sumBy } from 'es-toolkit';
import { machineNamed, MACHINES, type Machine } from '../../gke/machines';
import { MI } from '../../kube/quantity';
import { DEFAULT_MACHINE_TYPE, type PoolSpec } from '../../scenario/cluster-spec';
import { initialSize, initialTotal, nodeLimitsOf, totalLimitsOf } from '../../scenario/pool-size';
import type { Scenario } from '../../scenario/scenario';
import { poolsOf } from '../tune/candidate';
import { spotPoolName, zonesOf, type Edit } from './edits';
import type { PoolSample, WholeRun } from './whole-run';

const machineOf = (pool: PoolSpec): Machine => machineNamed(pool.machineType ?? DEFAULT_MACHINE_TYPE);

const edit = ({ name }: PoolSpec, setting: Edit['setting'], from: number | string, to: number | string): Edit[] => [
  { name, setting, from: String(from), to: String(to) },
];

/** Pools with GPUs are sized by those, and not by CPU and memory. */
const plainPools = ({ scenario }: WholeRun): PoolSpec[] =>
  poolsOf(scenario).filter((pool) => !pool.gpu && !machineOf(pool).gpu);

/** Lets each pool that was held up by its minimum or fixed size shrink to one node a zone. */
export function poolSizeEdits(run: WholeRun): Edit[] {
  return plainPools(run).flatMap((pool) => {
    const zones = zonesOf(run.scenario, pool);
    if (!pool.autoscaling) {
      const size = Math.max(...zones.map((zone) => initialSize(pool, zones, zone)));
      return size > 1 ? edit(pool, 'autoscale-up-to', 0, size) : [];
    }
    const { minNodes, total } = nodeLimitsOf(pool.autoscaling);
    const [least, floor] = [total ? zones.length : 1, totalLimitsOf(pool.autoscaling, zones.length).minNodes];
    const wasHeld = run.pools.get(pool.name)?.some(({ nodes }) => nodes <= floor);
    return wasHeld && minNodes > least ? edit(pool, 'min-nodes', minNodes, least) : [];
  });
}

/** Doubles the maximum of each pool that reached it. */
export function poolMaximumEdits(run: WholeRun): Edit[] {
  return poolsOf(run.scenario).flatMap((pool) => {
    if (!pool.autoscaling) return [];
    const most = totalLimitsOf(pool.autoscaling, zonesOf(run.scenario, pool).length).maxNodes;
    const { maxNodes } = nodeLimitsOf(pool.autoscaling);
    const wasFull = most > 0 && run.pools.get(pool.name)?.some(({ nodes }) => nodes >= most);
    return wasFull ? edit(pool, 'max-nodes', maxNodes, 2 * maxNodes) : [];
  });
}

/** A rough price, with allowances for GKE's share of a node and for gaps. It only chooses which types to run. */
function estimate({ vcpu, memoryGiB, onDemand }: Machine, samples: PoolSample[], leastNodes: number): number {
  const [cpu, memory] = [900 * vcpu - 400, (0.8 * memoryGiB - 1) * 1024 * MI];
  if (memory <= 0) return Infinity;
  const nodesFor = ({ cpuMilli, memoryBytes }: PoolSample): number =>
    Math.max(leastNodes, Math.ceil(Math.max(cpuMilli / cpu, memoryBytes / memory)));
  return onDemand * sumBy(samples, nodesFor);
}

/** Each pool's `rank`th most promising type. It keeps its family, since the fitted CPU figures hold only for that. */
export function machineEdits(run: WholeRun, rank: number): Edit[] {
  return plainPools(run).flatMap((pool) => {
    const [present, samples, zones] = [machineOf(pool), run.pools.get(pool.name) ?? [], zonesOf(run.scenario, pool)];
    const floor = pool.autoscaling ? totalLimitsOf(pool.autoscaling, zones.length).minNodes : initialTotal(pool, zones);
    const costOf = (machine: Machine): number =>
      estimate(machine, samples, Math.ceil((floor * present.vcpu) / machine.vcpu / zones.length) * zones.length);
    const paid = present.onDemand * sumBy(samples, ({ nodes }) => nodes);
    const better = MACHINES.filter(
      ({ name, family, vcpu, sustainedVcpu, gpu }) =>
        name !== present.name && family === present.family && !sustainedVcpu && !gpu && vcpu <= 2 * present.vcpu,
    )
      .map((machine) => ({ name: machine.name, cost: costOf(machine) }))
      .filter(({ cost }) => cost < paid)
      .toSorted((a, b) => a.cost - b.cost)[rank];
    return better ? edit(pool, 'machine-type', present.name, better.name) : [];
  });
}

/** A new machine type scales its pool's limits or size. This adds them to a step's edits, for the reader. */
export function withScaledSizes(edits: Edit[], before: Scenario, after: Scenario): Edit[] {
  const editOf = (name: string, setting: Edit['setting']): Edit | undefined =>
    edits.find((each) => each.name === name && each.setting === setting);
  const scaled = poolsOf(after).filter(({ name }) => editOf(name, 'machine-type'));
  const sizes = scaled.flatMap((pool) => {
    const old = poolsOf(before).find(({ name }) => name === pool.name) ?? pool;
    const [oldZones, zones] = [zonesOf(before, old), zonesOf(after, pool)];
    if (!pool.autoscaling) return edit(pool, 'nodes', initialTotal(old, oldZones), initialTotal(pool, zones));
    const was = nodeLimitsOf(
      old.autoscaling ?? { minNodes: 1, maxNodes: Number(editOf(pool.name, 'autoscale-up-to')?.to) },
    );
    const is = nodeLimitsOf(pool.autoscaling);
    return [
      ...edit(pool, 'min-nodes', was.minNodes, is.minNodes),
      ...edit(pool, 'max-nodes', was.maxNodes, is.maxNodes),
    ];
  });
  const others = edits.filter(
    ({ name, setting }) => !sizes.some((size) => size.name === name && size.setting === setting),
  );
  return [...others, ...sizes.filter(({ from, to }) => from !== to)];
}

/** Moves up to this share of each autoscaled pool's average size to Spot. */
export function spotEdits(run: WholeRun, share: number): Edit[] {
  const names = new Set(poolsOf(run.scenario).map(({ name }) => name));
  return plainPools(run).flatMap((pool) => {
    if (pool.spot || !pool.autoscaling || names.has(spotPoolName(pool.name))) return [];
    const count = Math.floor(share * meanBy(run.pools.get(pool.name) ?? [], ({ nodes }) => nodes));
    return count >= 1 ? edit(pool, 'spot-nodes', 0, count) : [];
  });
}
