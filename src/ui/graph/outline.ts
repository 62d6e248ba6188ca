import type { ConfigView, HpaMetricView, PoolView, WorkloadView } from '../../engine/views/views';
import { isSetByGke } from '../../gke/node-labels';
import { formatTaint } from '../../kube/taints';
import { totalLimitsOf } from '../../scenario/pool-size';
import type { Catalog } from '../../text/catalog';
import { formatCpu, formatMemory, formatNumber, formatPercent } from '../../text/format';
import type { PlaygroundState } from '../state/store';
import { holdsSelection, metricLabel, selectedApp, selectedName } from '../state/view-selectors';
import type { Links } from './edges';
import type { Outline } from './layout';

type PoolConfig = ConfigView['pools'][number];

export const poolConfigOf = (config: ConfigView | null, name: string): PoolConfig | undefined =>
  config?.pools.find((pool) => pool.name === name);

export interface Tag {
  kind: 'spot' | 'gpu' | 'taint' | 'label';
  text: string;
}

/** A pool's heading has one line for tags. The controls list them all. */
const MOST_TAGS = 12;

/** The attributes of a pool's nodes that decide which pods can run there. */
export function tagsOf(pool: PoolConfig | undefined, gpusPerNode: number, t: Catalog): Tag[] {
  const words = t.stage.graph.pool;
  const gpus = pool?.gpu?.count ?? gpusPerNode;
  const tagged = (kind: Tag['kind'], texts: string[]): Tag[] => texts.map((text) => ({ kind, text }));
  return [
    ...tagged('spot', pool?.spot ? [pool.preemptible ? t.controls.panel.preemptible : words.spot] : []),
    ...tagged('gpu', gpus > 0 ? [words.gpus(gpus, pool?.gpu?.type ?? 'GPU')] : []),
    ...tagged('taint', (pool?.taints ?? []).map(formatTaint)),
    ...tagged(
      'label',
      Object.entries(pool?.labels ?? {})
        .filter(([key]) => !isSetByGke(key))
        .map(([key, value]) => `${key}=${value}`),
    ),
  ].slice(0, MOST_TAGS);
}

function recommendationsOf({ vpa, requested }: WorkloadView, t: Catalog): string[] {
  if (!vpa) return [];
  const { workload: words, resources } = t.stage.graph;
  const { cpuMilli, memoryBytes } = vpa.target;
  const lines = [
    cpuMilli !== null && words.recommendation(resources.cpu, formatCpu(requested.cpuMilli), formatCpu(cpuMilli)),
    memoryBytes !== null &&
      words.recommendation(resources.memory, formatMemory(requested.memoryBytes), formatMemory(memoryBytes)),
  ].filter((line) => line !== false);
  return lines.length > 0 ? lines : [words.learning];
}

export const METRIC_FORMATS: Record<HpaMetricView['unit'], (value: number) => string> = {
  percent: formatPercent,
  millicores: formatCpu,
  bytes: formatMemory,
  plain: formatNumber,
};

const formatMetric = (value: number | null, unit: HpaMetricView['unit']): string =>
  value === null ? '<unknown>' : METRIC_FORMATS[unit](value);

const MOST_FIGURES = 3;

/** The lines under a workload's name: what its autoscalers watch, or else what its pods use. */
export function figuresOf(workload: WorkloadView, t: Catalog): string[] {
  const words = t.stage.graph.workload;
  const { hpa, backlog, used, requested } = workload;
  const figures = [
    ...(hpa?.metrics ?? []).map(({ name, unit, current, target }) =>
      words.metric(metricLabel(name, t), formatMetric(current, unit), formatMetric(target, unit)),
    ),
    ...(backlog === null ? [] : [words.backlog(backlog)]),
    ...recommendationsOf(workload, t),
  ];
  if (figures.length > 0) return figures.slice(0, MOST_FIGURES);
  if (workload.replicas === 0) return [words.idle];
  return requested.cpuMilli > 0
    ? [words.usage(formatCpu(used.cpuMilli), formatCpu(requested.cpuMilli))]
    : [words.usageWithoutRequest(formatCpu(used.cpuMilli))];
}

/** More cards than this would be too small to read, so only a few are drawn. */
const MOST_CARDS = 30;
const CARDS_OF_MANY = 5;
/** Represents the workloads that have no card. It is not a valid app name. */
export const OTHER_APPS = '*';

/** With many workloads, only the first few and the selected one. */
function drawnWorkloads(state: PlaygroundState): WorkloadView[] {
  const workloads = state.view?.workloads ?? [];
  if (workloads.length <= MOST_CARDS) return workloads;
  const selected = selectedApp(state);
  const last = workloads.slice(CARDS_OF_MANY).find(({ app }) => app === selected);
  return last ? [...workloads.slice(0, CARDS_OF_MANY - 1), last] : workloads.slice(0, CARDS_OF_MANY);
}

export const countOtherApps = (state: PlaygroundState): number =>
  (state.view?.workloads.length ?? 0) - drawnWorkloads(state).length;

export const MOST_POOLS = 24;

/** With many pools, only the first few and the one that holds the selection. */
function drawnPools(state: PlaygroundState): PoolView[] {
  const { pools = [], nodes = [] } = state.view ?? {};
  if (pools.length <= MOST_POOLS) return pools;
  const selected = selectedName(state, 'pool') ?? nodes.find((node) => holdsSelection(node, state))?.pool;
  const last = pools.slice(MOST_POOLS).find(({ name }) => name === selected);
  return last ? [...pools.slice(0, MOST_POOLS - 1), last] : pools.slice(0, MOST_POOLS);
}

export function outlineOf(state: PlaygroundState, t: Catalog): Outline {
  const { config } = state;
  const workloads = drawnWorkloads(state);
  return {
    apps: [...workloads.map(({ app }) => app), ...(countOtherApps(state) > 0 ? [OTHER_APPS] : [])],
    figures: Math.max(1, ...workloads.map((workload) => figuresOf(workload, t).length)),
    pools: drawnPools(state).map(({ name, slots, gpusPerNode }) => {
      const spec = poolConfigOf(config, name);
      const limit = totalLimitsOf(spec?.autoscaling ?? {}, spec?.zones.length ?? 0).maxNodes;
      const tags = tagsOf(spec, gpusPerNode, t);
      return { name, slots, limit, tagged: tags.length > 0 };
    }),
  };
}

/** With more workloads, edges and colours are hard to distinguish, so only the selected one is highlighted. */
const MOST_DISTINCT_APPS = 8;

const isCrowded = ({ view }: PlaygroundState): boolean => (view?.workloads.length ?? 0) > MOST_DISTINCT_APPS;

export const spotlitApp = (state: PlaygroundState): string | null => (isCrowded(state) ? selectedApp(state) : null);

export function linksOf(state: PlaygroundState): Links {
  const { view } = state;
  const spotlit = spotlitApp(state);
  const linked = (view?.workloads ?? []).filter(({ app }) => !isCrowded(state) || app === spotlit);
  const growing = (view?.pools ?? []).filter(({ dueAt, bootingNodes }) => dueAt !== null || bootingNodes > 0);
  return {
    apps: linked.map(({ app, pools, pendingPods }) => ({ app, pools, pending: pendingPods > 0 })),
    awaitedPools: view?.totals.pendingPods ? growing.map(({ name }) => name) : [],
  };
}
