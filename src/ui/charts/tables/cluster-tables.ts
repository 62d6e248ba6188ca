import type { Subject } from '../../../engine/history/decision';
import type {
  Amounts,
  ClusterView,
  ConfigView,
  NodeView,
  PodView,
  PoolView,
  WorkloadView,
} from '../../../engine/views/views';
import { formatTaint } from '../../../kube/taints';
import type { Catalog } from '../../../text/catalog';
import {
  formatCpu,
  formatDollars,
  formatLatency,
  formatMemory,
  formatNumber,
  formatPercent,
} from '../../../text/format';
import { tabulate, type Column, type Table } from './table';

const NOTHING = '–';
const listOf = (items: readonly string[]): string => items.join(', ') || NOTHING;

interface Loaded {
  requested: Amounts;
  used: Amounts;
  allocatable?: Amounts;
}

/** A node's figures include their percentage of the node. */
function loadColumns(t: Catalog): Column<Loaded>[] {
  const words = t.workshop.tables.columns;
  const cell =
    (measure: 'requested' | 'used', resource: keyof Amounts) =>
    (item: Loaded): string => {
      const [amount, whole] = [item[measure][resource], item.allocatable?.[resource]];
      const text = resource === 'cpuMilli' ? formatCpu(amount) : formatMemory(amount);
      return whole ? `${text} (${formatPercent(Math.floor((100 * amount) / whole))})` : text;
    };
  return [
    [words.cpuRequested, cell('requested', 'cpuMilli')],
    [words.cpuUsed, cell('used', 'cpuMilli')],
    [words.memoryRequested, cell('requested', 'memoryBytes')],
    [words.memoryUsed, cell('used', 'memoryBytes')],
  ];
}

function workloadColumns(t: Catalog): Column<WorkloadView>[] {
  const words = t.workshop.tables.columns;
  return [
    [words.name, ({ app }) => app],
    [words.ready, ({ readyPods }) => formatNumber(readyPods)],
    [words.wanted, ({ replicas }) => formatNumber(replicas)],
    [words.pending, ({ pendingPods }) => formatNumber(pendingPods)],
    [words.autoscalers, ({ autoscalers }) => listOf(autoscalers)],
    [words.offered, ({ offered }) => formatNumber(offered)],
    [words.served, ({ served }) => formatNumber(served)],
    [
      words.latency,
      ({ offered, backlog, latencyMs }) => (offered > 0 && backlog === null ? formatLatency(latencyMs) : NOTHING),
    ],
    [words.pool, ({ pools }) => listOf(pools)],
  ];
}

function poolColumns(config: ConfigView, t: Catalog): Column<PoolView>[] {
  const words = t.workshop.tables.columns;
  const specOf = ({ name }: PoolView): ConfigView['pools'][number] | undefined =>
    config.pools.find((pool) => pool.name === name);
  return [
    [words.name, ({ name }) => name],
    [words.machine, (pool) => specOf(pool)?.machineType ?? NOTHING],
    [words.ready, ({ readyNodes }) => formatNumber(readyNodes)],
    [words.wanted, ({ targetNodes }) => formatNumber(targetNodes)],
    [words.autoscalers, (pool) => (pool.autoProvisioned ? 'NAP' : specOf(pool)?.autoscaling ? 'CA' : NOTHING)],
    [words.taints, (pool) => listOf(specOf(pool)?.taints?.map(formatTaint) ?? [])],
    [words.cost, ({ costPerHour }) => formatDollars(costPerHour)],
  ];
}

function nodeColumns(t: Catalog): Column<NodeView>[] {
  const words = t.workshop.tables.columns;
  return [
    [words.name, ({ name }) => name],
    [words.status, ({ status }) => t.stage.pools.node.statuses[status]],
    [words.zone, ({ zone }) => zone],
    [words.pods, ({ podCount }) => formatNumber(podCount)],
    ...loadColumns(t),
  ];
}

type PlacedPod = PodView & { node: string };

function podColumns(t: Catalog): Column<PlacedPod>[] {
  const words = t.workshop.tables.columns;
  return [
    [words.name, ({ name }) => name],
    [words.status, ({ status }) => t.stage.pools.pod.statuses[status]],
    [words.node, ({ node }) => node],
    ...loadColumns(t),
  ];
}

/** The pending ones first, and the system's last. */
function podsOf({ pendingPods, nodes }: ClusterView): PlacedPod[] {
  return [
    ...pendingPods.map((pod) => ({ ...pod, node: NOTHING })),
    ...nodes.flatMap(({ name, pods }) => (pods ?? []).map((pod) => ({ ...pod, node: name }))),
  ].toSorted((first, second) => Number(first.system) - Number(second.system));
}

/** All that the graph draws. */
export function clusterTables(
  view: ClusterView,
  config: ConfigView,
  t: Catalog,
  explain: (subject: Subject) => void,
): Table[] {
  const { kinds, somePods } = t.workshop.tables;
  const explainAs =
    (kind: 'pool' | 'node' | 'pod') =>
    ({ name }: { name: string }): void =>
      explain({ kind, name });
  const hasAllPods = view.nodes.every(({ pods }) => pods) && view.pendingPods.length >= view.totals.pendingPods;
  return [
    {
      id: 'workloads',
      title: kinds.workloads,
      ...tabulate(view.workloads, workloadColumns(t), ({ app }) => explain({ kind: 'workload', name: app })),
    },
    { id: 'pools', title: kinds.pools, ...tabulate(view.pools, poolColumns(config, t), explainAs('pool')) },
    { id: 'nodes', title: kinds.nodes, ...tabulate(view.nodes, nodeColumns(t), explainAs('node')) },
    {
      id: 'pods',
      title: kinds.pods,
      note: hasAllPods ? undefined : somePods,
      ...tabulate(podsOf(view), podColumns(t), explainAs('pod')),
    },
  ];
}
