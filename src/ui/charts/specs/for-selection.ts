import type { Target } from '../../state/targets';
import type { Focus } from './app-charts';
import type { ChartSpec } from './chart-spec';

type Choice = Pick<ChartSpec, 'id' | 'owner'>;

interface Owners {
  /** The selected app, or else the leading one. */
  focus?: Focus;
  pool?: string;
  backend?: string;
}

const of = (owner: string | undefined, ...ids: string[]): Choice[] =>
  owner === undefined ? [] : ids.map((id) => ({ id, owner }));

const ofCluster = (...ids: string[]): Choice[] => ids.map((id) => ({ id }));

/** Cause before effect: the load, what the autoscalers read, and what they change. */
function loopOf(focus: Focus | undefined): Choice[] {
  if (!focus) return [];
  const { app, horizontal, vertical, oomKilled, scalesOnMemory } = focus;
  const watched = vertical?.resources ?? (horizontal ? [] : [oomKilled ? 'memory' : 'cpu']);
  const memory = oomKilled || scalesOnMemory ? ['memory'] : [];
  return horizontal
    ? of(app, 'traffic', 'backlog', ...memory, 'metric', 'replicas', ...watched)
    : of(app, ...(vertical ? [...watched, 'traffic'] : ['traffic', 'backlog', ...watched]), 'replicas');
}

/** The charts that explain a selection, in order. Those that its app does not have are skipped by the caller. */
export function chartsFor(target: Target | null, { focus, pool, backend }: Owners): Choice[] {
  const app = focus?.app;
  if (backend !== undefined) return of(backend, 'traffic', 'served', 'latency');
  switch (target?.kind) {
    case 'users':
      return of(app, 'traffic', 'latency', 'backlog', 'served', 'replicas');
    case 'hpa':
      return [...of(app, 'traffic', 'backlog', 'metric', 'replicas'), ...ofCluster('nodes')];
    case 'vpa':
      return of(app, ...(focus?.vertical?.resources ?? []), 'cpu', 'memory', 'replicas');
    case 'mpa':
      return of(app, 'metric', 'replicas', 'memory', 'traffic');
    case 'workload':
    case 'pod':
    case 'call':
      return [...loopOf(focus), ...of(app, 'latency', 'backlog', 'cpu', 'memory')];
    case 'pool':
    case 'node':
      return [...of(pool, 'pool'), ...ofCluster('pending', 'cost', 'cluster-cpu', 'cluster-memory')];
    case 'ca':
    case 'zone':
      return ofCluster('pending', 'nodes', 'cost', 'cluster-cpu', 'cluster-memory');
    case 'nap':
    case 'class':
      return ofCluster('pending', 'nodes', 'pools', 'cost');
    case 'pending':
      return [...ofCluster('pending', 'nodes'), ...of(app, 'replicas')];
    default:
      // Without a pod autoscaler the loop is that of the nodes, which must not be below the fold.
      if (focus && !focus.horizontal && !focus.vertical && !focus.oomKilled)
        return [...of(app, 'traffic', 'backlog', 'replicas'), ...ofCluster('nodes', 'cost'), ...of(app, 'cpu')];
      return [...loopOf(focus), ...ofCluster('nodes', 'cost')];
  }
}
