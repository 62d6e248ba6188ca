import type { AppSeries, SeriesTable } from '../../engine/history/series';
import type { HpaMetricView, WorkloadView } from '../../engine/views/views';
import type { Catalog } from '../../text/catalog';
import { metricLabel } from '../state/view-selectors';
import type { ChartSpec, Line, Look, Unit } from './chart-spec';
import { controllerColor } from './timeline/markers';

type Resource = 'cpu' | 'memory';

/** What decides which charts an app has. Unlike its figures, this seldom changes. */
export interface Focus {
  app: string;
  color: string;
  queue: boolean;
  /** False if it has had no load in the whole run. */
  loaded: boolean;
  oomKilled: boolean;
  horizontal: { autoscaler: 'HPA' | 'MPA'; metric: string; unit: Unit } | null;
  vertical: { autoscaler: 'VPA' | 'MPA'; resources: Resource[] } | null;
}

export const MUTED = 'var(--color-muted)';

const METRIC_UNITS: Record<HpaMetricView['unit'], Unit> = {
  percent: 'percent',
  millicores: 'millicores',
  bytes: 'mebibytes',
  plain: 'plain',
};

export function focusOn(
  { app, autoscalers, backlog, hpa, vpa }: WorkloadView,
  color: string,
  series: SeriesTable,
): Focus {
  const everHad = (name: AppSeries): boolean => series[`${name}/${app}`]?.some(Boolean) ?? false;
  const multidimensional = autoscalers.includes('MPA');
  const metric = hpa?.metrics[0];
  const advised = (['cpu', 'memory'] as const).filter(
    (resource) => vpa?.target[resource === 'cpu' ? 'cpuMilli' : 'memoryBytes'] !== null,
  );
  const expected: Resource[] = multidimensional ? ['memory'] : ['cpu', 'memory'];
  return {
    app,
    color,
    queue: backlog !== null,
    loaded: backlog !== null || everHad('load'),
    oomKilled: everHad('oomKills'),
    horizontal: metric
      ? { autoscaler: multidimensional ? 'MPA' : 'HPA', metric: metric.name, unit: METRIC_UNITS[metric.unit] }
      : null,
    vertical: vpa && { autoscaler: multidimensional ? 'MPA' : 'VPA', resources: advised.length ? advised : expected },
  };
}

const SMOOTH: readonly AppSeries[] = ['load', 'served', 'latencyMs', 'backlog', 'cpuUsed', 'memoryUsed'];

function line({ app }: Focus, series: AppSeries, label: string, color: string, look: Look): Line {
  return { series: `${series}/${app}`, label, color, look, stepped: !SMOOTH.includes(series) };
}

export function trafficChart(focus: Focus, t: Catalog): ChartSpec {
  const { titles, lines } = t.stage.charts;
  return {
    id: 'traffic',
    title: focus.queue ? titles.messages : titles.traffic,
    app: focus.app,
    unit: 'plain',
    lines: [
      line(focus, 'load', lines.offered, MUTED, 'dashed'),
      line(focus, 'served', lines.served, focus.color, 'area'),
    ],
  };
}

/** The metric that the HPA watches, if there is one, and the replicas that follow from it. */
export function replicaCharts(focus: Focus, t: Catalog): ChartSpec[] {
  const { titles, lines } = t.stage.charts;
  const { app, horizontal } = focus;
  const color = horizontal ? controllerColor(horizontal.autoscaler) : focus.color;
  const replicas: ChartSpec = {
    id: 'replicas',
    title: titles.replicas,
    app,
    unit: 'count',
    lines: [
      line(focus, 'replicas', lines.desired, MUTED, 'dashed'),
      line(focus, 'readyPods', lines.ready, color, 'area'),
    ],
    marked: ['hpa'],
  };
  if (!horizontal) return [replicas];
  const metric: ChartSpec = {
    id: 'metric',
    title: titles.metric(horizontal.autoscaler),
    app,
    unit: horizontal.unit,
    lines: [
      line(focus, 'hpaTarget', lines.target, MUTED, 'dashed'),
      line(focus, 'hpaMetric', metricLabel(horizontal.metric, t), color, 'area'),
    ],
  };
  return [metric, replicas];
}

/**
 * Usage against request, plus the recommendation if a VPA or MPA controls the resource (with `brief`, only its target).
 */
export function resourceChart(focus: Focus, resource: Resource, t: Catalog, brief = false): ChartSpec {
  const { titles, lines } = t.stage.charts;
  const { app, vertical } = focus;
  const oomKills = {
    series: `oomKills/${app}`,
    label: lines.oomKills,
    symbol: '✕',
    color: 'var(--color-danger-ink)',
  } as const;
  const basics = { id: resource, app, unit: resource === 'cpu' ? 'millicores' : 'mebibytes' } as const;
  if (!vertical?.resources.includes(resource)) {
    return {
      ...basics,
      title: titles[resource],
      lines: [
        line(focus, `${resource}Requested`, lines.request, MUTED, 'dashed'),
        line(focus, `${resource}Used`, lines.used, focus.color, 'area'),
      ],
      events: resource === 'memory' ? [oomKills] : [],
    };
  }
  const color = controllerColor(vertical.autoscaler);
  const advice = resource === 'cpu' ? 'vpaCpu' : 'vpaMemory';
  const essentials: ChartSpec = {
    ...basics,
    title: titles.vertical(vertical.autoscaler, resource),
    lines: [
      line(focus, `${resource}Used`, lines.used, MUTED, 'area'),
      line(focus, `${resource}Requested`, lines.request, color, 'solid'),
      line(focus, `${advice}Target`, lines.target, 'var(--color-ink)', 'dashed'),
    ],
    events: resource === 'memory' ? [oomKills] : [],
    marked: ['vpa'],
  };
  if (brief) return essentials;
  return {
    ...essentials,
    lines: [...essentials.lines, line(focus, `${advice}Uncapped`, lines.uncapped, color, 'dotted')],
    band: { lower: `${advice}Lower/${app}`, upper: `${advice}Upper/${app}`, label: lines.bounds, color },
    events: [{ series: `evictions/${app}`, label: lines.evictions, symbol: '▼', color }, oomKills],
  };
}

export function appCharts(focus: Focus, t: Catalog): ChartSpec[] {
  const { titles, lines } = t.stage.charts;
  const { app, color } = focus;
  const delay: ChartSpec = focus.queue
    ? {
        id: 'backlog',
        title: titles.backlog,
        app,
        unit: 'count',
        lines: [line(focus, 'backlog', lines.messages, color, 'area')],
      }
    : {
        id: 'latency',
        title: titles.latency,
        app,
        unit: 'milliseconds',
        lines: [line(focus, 'latencyMs', lines.p95, color, 'area')],
      };
  return [
    ...(focus.loaded ? [trafficChart(focus, t), delay] : []),
    ...replicaCharts(focus, t),
    resourceChart(focus, 'cpu', t),
    resourceChart(focus, 'memory', t),
  ];
}
