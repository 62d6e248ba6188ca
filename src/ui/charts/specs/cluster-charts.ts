import type { Catalog } from '../../../text/catalog';
import type { Look } from '../plot/traces';
import { controllerColor } from '../timeline/markers';
import { MUTED } from './app-charts';
import type { ChartSpec, Line } from './chart-spec';

const MONEY = 'var(--color-good)';
const NODES = controllerColor('CA');
const POOL_LOOKS: Look[] = ['solid', 'dashDot'];
const POOL_COLORS = ['ca', 'nap', 'app-5', 'app-4', 'app-8'];

const steps = (series: Line['series'], label: string, color: string, look: Look): Line => ({
  series,
  label,
  color,
  look,
  stepped: true,
});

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
        color: NODES,
        look: 'solid',
        stepped: true,
      },
      { series: `${resource}Requested`, label: lines.requested, color: MUTED, look: 'dashed', stepped: true },
      { series: `${resource}Used`, label: lines.used, color: 'var(--color-accent)', look: 'area' },
    ],
  };
}

export function poolChart(pool: string, t: Catalog): ChartSpec {
  const { titles, lines } = t.stage.charts;
  return {
    id: 'pool',
    title: titles.nodes,
    owner: pool,
    unit: 'count',
    lines: [steps(`nodes/${pool}`, lines.ready, NODES, 'area')],
    notes: ['boot', 'unneeded'],
  };
}

export function clusterCharts(pools: string[], t: Catalog): ChartSpec[] {
  const { titles, lines } = t.stage.charts;
  const perPool = pools.map((pool, index) => {
    const color = `var(--color-${POOL_COLORS[index % POOL_COLORS.length]})`;
    return steps(`nodes/${pool}`, pool, color, POOL_LOOKS[index % POOL_LOOKS.length] ?? 'solid');
  });
  return [
    {
      id: 'pending',
      title: titles.pending,
      unit: 'count',
      lines: [steps('pendingPods', lines.withoutNode, 'var(--color-danger)', 'area')],
    },
    {
      id: 'nodes',
      title: titles.nodes,
      unit: 'count',
      lines: [steps('targetNodes', lines.wanted, MUTED, 'dashed'), steps('nodes', lines.ready, NODES, 'area')],
      gap: { wanted: 'targetNodes', reached: 'nodes', tone: 'warning', label: () => null },
      notes: ['boot', 'unneeded', 'nodeActions'],
    },
    { id: 'pools', title: titles.pools, unit: 'count', lines: perPool, notes: ['boot', 'unneeded'] },
    { id: 'cost', title: titles.cost, unit: 'dollars', lines: [steps('costPerHour', lines.perHour, MONEY, 'area')] },
    {
      id: 'total-cost',
      title: titles.totalCost,
      unit: 'dollars',
      lines: [{ series: 'cost', label: lines.total, color: MONEY, look: 'area' }],
    },
    capacityChart('cpu', t),
    capacityChart('memory', t),
  ];
}
