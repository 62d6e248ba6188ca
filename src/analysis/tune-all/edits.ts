import { omit } from 'es-toolkit';
import { withDefaultSettings, type PoolSpec } from '../../scenario/cluster-spec';
import { inOtherMode } from '../../scenario/other-mode';
import { initialTotal, spreadOver } from '../../scenario/pool-size';
import type { Scenario } from '../../scenario/scenario';
import { applyChoice, poolsOf } from '../tune/candidate';

export const CHANGE_KINDS = ['capacity', 'hpa', 'requests', 'pool-size', 'machine-type', 'spot', 'mode'] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

export const SETTINGS = [
  'target',
  'min-replicas',
  'max-replicas',
  'replicas',
  'cpu-request',
  'memory-request',
  'machine-type',
  'min-nodes',
  'max-nodes',
  'nodes',
  'autoscale-up-to',
  'spot-nodes',
  'mode',
] as const;
export type Setting = (typeof SETTINGS)[number];

/** One setting of one app or pool. The cluster's `mode` has an empty name. */
export interface Edit {
  name: string;
  setting: Setting;
  from: string;
  to: string;
}

export const zonesOf = ({ cluster }: Scenario, pool: PoolSpec): string[] =>
  pool.zones ?? withDefaultSettings(cluster).zones;

export function mapPools(scenario: Scenario, change: (pool: PoolSpec) => PoolSpec | PoolSpec[]): Scenario {
  if (scenario.cluster.mode === 'autopilot') return scenario;
  return { ...scenario, cluster: { ...scenario.cluster, nodePools: poolsOf(scenario).flatMap(change) } };
}

/** GKE's limit for a pool's name is 40 characters. */
export const spotPoolName = (pool: string): string => `${pool.slice(0, 35)}-spot`;

/** The twin starts as its export creates it: with the same number of nodes in each zone. */
function withSpotTwin(pool: PoolSpec, zones: string[], count: number): PoolSpec[] {
  const wanted = Math.min(count, Math.floor(initialTotal(pool, zones) / 2));
  const perZone = Math.ceil(wanted / zones.length);
  return [
    pool,
    {
      ...omit(pool, ['initialNodes']),
      name: spotPoolName(pool.name),
      spot: true,
      nodes: perZone,
      autoscaling: { totalMinNodes: 0, totalMaxNodes: count },
    },
  ];
}

function applyEdit(scenario: Scenario, { name, setting, to }: Edit): Scenario | null {
  const onPool = (change: (pool: PoolSpec) => PoolSpec | PoolSpec[]): Scenario =>
    mapPools(scenario, (pool) => (pool.name === name ? change(pool) : pool));
  switch (setting) {
    case 'mode': {
      // Without one of its faults, the run would be an easier one.
      const other = inOtherMode(scenario);
      return other.dropped === 0 ? other.scenario : null;
    }
    case 'spot-nodes':
      return onPool((pool) => withSpotTwin(pool, zonesOf(scenario, pool), Number(to)));
    case 'autoscale-up-to':
      return onPool((pool) => ({ ...pool, autoscaling: { minNodes: 1, maxNodes: Number(to) } }));
    case 'max-nodes':
      return onPool((pool) => {
        const field = pool.autoscaling?.totalMaxNodes === undefined ? 'maxNodes' : 'totalMaxNodes';
        return { ...pool, autoscaling: { ...pool.autoscaling, [field]: Number(to) } };
      });
    case 'machine-type':
    case 'min-nodes':
      return applyChoice({ scenario, app: '', pool: name }, { [setting]: to });
    default: {
      const tuned = applyChoice({ scenario, app: name, pool: null }, { [setting]: to });
      return tuned && { ...tuned, cluster: scenario.cluster };
    }
  }
}

/** Null if a cluster would refuse the result. */
export function applyEdits(scenario: Scenario, edits: Edit[]): Scenario | null {
  const edited = edits.reduce<Scenario | null>((soFar, edit) => soFar && applyEdit(soFar, edit), scenario);
  if (!edited) return null;
  // No exported command resizes an autoscaled pool, so it starts at today's size, with more nodes if its pods need them.
  const sizes = new Map(poolsOf(scenario).map((pool) => [pool.name, pool]));
  const sizeOf = (pool: PoolSpec): PoolSpec['nodes'] => {
    const today = sizes.get(pool.name) ?? pool;
    return today.nodes ?? spreadOver(initialTotal(today, zonesOf(scenario, today)), zonesOf(scenario, today));
  };
  const resized = new Set(edits.filter(({ setting }) => /machine|nodes/.test(setting)).map(({ name }) => name));
  const settled = mapPools(edited, (pool) =>
    pool.autoscaling && resized.has(pool.name) ? { ...pool, nodes: sizeOf(pool), fitPodsAtStart: true } : pool,
  );
  return { ...settled, expect: scenario.expect };
}

/** Successive edits of one setting become one. */
export function mergeEdits(edits: Edit[]): Edit[] {
  const merged = new Map<string, Edit>();
  for (const edit of edits) {
    const key = `${edit.setting} ${edit.name}`;
    merged.set(key, { ...edit, from: merged.get(key)?.from ?? edit.from });
  }
  return [...merged.values()];
}
