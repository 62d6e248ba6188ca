import type { Catalog } from '../../text/catalog';
import { MUTED, replicaCharts, resourceChart, trafficChart, type Focus } from './app-charts';
import type { ChartSpec, Look } from './chart-spec';
import { controllerColor } from './timeline/markers';

const CHARTS_IN_A_ROW = 5;
const MONEY = 'var(--color-good)';
const POOL_LOOKS: Look[] = ['solid', 'dashed', 'dotted'];
const POOL_COLORS = ['ca', 'nap', 'app-5', 'app-4', 'app-8'];

function costChart(t: Catalog): ChartSpec {
  const { titles, lines } = t.stage.charts;
  return {
    id: 'cost',
    title: titles.cost,
    unit: 'dollars',
    lines: [{ series: 'costPerHour', label: lines.perHour, color: MONEY, look: 'area', stepped: true }],
  };
}

/** `pointedAt` is the chart that a lesson points at, which is shown in full. */
export function overviewCharts(focus: Focus | null, t: Catalog, pointedAt?: string): ChartSpec[] {
  const { titles, lines } = t.stage.charts;
  const nodes: ChartSpec = {
    id: 'nodes',
    title: titles.nodes,
    unit: 'count',
    lines: [
      { series: 'targetNodes', label: lines.target, color: MUTED, look: 'dashed', stepped: true },
      { series: 'nodes', label: lines.ready, color: controllerColor('CA'), look: 'area', stepped: true },
      {
        series: 'pendingPods',
        label: lines.pending,
        color: 'var(--color-danger-ink)',
        look: 'dotted',
        stepped: true,
        aside: true,
      },
    ],
    marked: ['ca', 'nap'],
  };
  if (!focus) return [nodes, costChart(t)];
  const advised =
    focus.vertical?.resources.slice(0, focus.horizontal ? 1 : 2) ?? (focus.oomKilled ? (['memory'] as const) : []);
  const vertical = advised.map((resource) => resourceChart(focus, resource, t, resource !== pointedAt));
  const demand = focus.loaded ? [trafficChart(focus, t)] : vertical.length > 0 ? [] : [resourceChart(focus, 'cpu', t)];
  const charts = [...demand, ...replicaCharts(focus, t), ...vertical, nodes];
  // The cost chart is dropped, since cost has its own stat card and tab.
  return charts.length < CHARTS_IN_A_ROW || pointedAt === 'cost' ? [...charts, costChart(t)] : charts;
}

function capacityChart(resource: 'cpu' | 'memory', t: Catalog): ChartSpec {
  const { titles, lines } = t.stage.charts;
  return {
    id: `cluster-${resource}`,
    title: resource === 'cpu' ? titles.clusterCpu : titles.clusterMemory,
    unit: resource === 'cpu' ? 'millicores' : 'mebibytes',
    lines: [
      {
        series: `${resource}Allocatable`,
        label: lines.allocatable,
        color: controllerColor('CA'),
        look: 'solid',
        stepped: true,
      },
      { series: `${resource}Requested`, label: lines.requested, color: MUTED, look: 'dashed', stepped: true },
      { series: `${resource}Used`, label: lines.used, color: 'var(--color-accent)', look: 'area' },
    ],
  };
}

export function costCharts(pools: string[], t: Catalog): ChartSpec[] {
  const { titles, lines } = t.stage.charts;
  const total: ChartSpec = {
    id: 'total-cost',
    title: titles.totalCost,
    unit: 'dollars',
    lines: [{ series: 'cost', label: lines.total, color: MONEY, look: 'area' }],
  };
  const perPool: ChartSpec = {
    id: 'pools',
    title: titles.pools,
    unit: 'count',
    lines: pools.map((pool, index) => ({
      series: `nodes/${pool}`,
      label: pool,
      color: `var(--color-${POOL_COLORS[index % POOL_COLORS.length]})`,
      look: POOL_LOOKS[index % POOL_LOOKS.length] ?? 'solid',
      stepped: true,
    })),
    marked: ['ca', 'nap'],
  };
  return [costChart(t), total, perPool, capacityChart('cpu', t), capacityChart('memory', t)];
}
