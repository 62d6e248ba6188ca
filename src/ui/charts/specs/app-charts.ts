import type { AppSeries, SeriesTable } from '../../../engine/history/series';
import type { HpaMetricView, WorkloadView } from '../../../engine/views/views';
import type { Catalog } from '../../../text/catalog';
import type { Look } from '../plot/traces';
import { controllerColor } from '../timeline/markers';
import type { ChartSpec, Line, Unit } from './chart-spec';

type Resource = 'cpu' | 'memory';

/** What decides which charts an app has. Unlike its figures, this seldom changes. */
export interface Focus {
  app: string;
  color: string;
  queue: boolean;
  /** False if it has had no load in the whole run. */
  loaded: boolean;
  oomKilled: boolean;
  /** Memory is a further metric of its HPA, which has no chart of its own. */
  scalesOnMemory: boolean;
  horizontal: { metric: string; unit: Unit } | null;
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
    scalesOnMemory: hpa?.metrics.slice(1).some(({ name }) => name === 'memory') ?? false,
    horizontal: metric ? { metric: metric.name, unit: METRIC_UNITS[metric.unit] } : null,
    vertical: vpa && { autoscaler: multidimensional ? 'MPA' : 'VPA', resources: advised.length ? advised : expected },
  };
}

const SMOOTH: readonly AppSeries[] = [
  'load',
  'served',
  'servedPercent',
  'latencyMs',
  'backlog',
  'cpuUsed',
  'memoryUsed',
];

function line(owner: string, series: AppSeries, label: string, color: string, look: Look): Line {
  return { series: `${series}/${owner}`, label, color, look, stepped: !SMOOTH.includes(series) };
}

function trafficChart({ app, color, queue }: Pick<Focus, 'app' | 'color' | 'queue'>, t: Catalog): ChartSpec {
  const { titles, units, lines, notes } = t.stage.charts;
  return {
    id: 'traffic',
    title: queue ? titles.messages : titles.traffic,
    owner: app,
    unit: 'plain',
    unitLabel: queue ? units.messages : units.requests,
    lines: [line(app, 'load', lines.sent, MUTED, 'dashed'), line(app, 'served', lines.served, color, 'area')],
    gap: {
      wanted: `load/${app}`,
      reached: `served/${app}`,
      tone: queue ? 'warning' : 'danger',
      label: () => (queue ? notes.queued : notes.failed),
    },
    notes: ['load'],
  };
}

function serviceCharts(owner: string, color: string, t: Catalog): ChartSpec[] {
  const { titles, lines } = t.stage.charts;
  const [latency, served] = [
    line(owner, 'latencyMs', lines.p95, color, 'area'),
    line(owner, 'servedPercent', lines.ofSent, color, 'area'),
  ];
  return [
    { id: 'latency', title: titles.latency, owner, unit: 'milliseconds', lines: [latency] },
    { id: 'served', title: titles.served, owner, unit: 'percent', lines: [served] },
  ];
}

function backlogChart({ app, color }: Focus, t: Catalog): ChartSpec {
  const { titles, lines } = t.stage.charts;
  const backlog = line(app, 'backlog', lines.messages, color, 'area');
  return { id: 'backlog', title: titles.backlog, owner: app, unit: 'count', lines: [backlog] };
}

/** The HPA's first metric. */
function metricChart({ app, color }: Focus, { metric, unit }: NonNullable<Focus['horizontal']>, t: Catalog): ChartSpec {
  const { titles, units, lines } = t.stage.charts;
  const isResource = metric === 'cpu' || metric === 'memory';
  return {
    id: 'metric',
    title: isResource ? titles[metric] : titles.metric,
    owner: app,
    unit,
    unitLabel: !isResource ? metric : unit === 'percent' ? units.ofRequest : units.perPod,
    lines: [
      line(app, 'hpaTarget', lines.target, MUTED, 'dashed'),
      line(app, 'hpaMetric', isResource ? lines.used : lines.read, color, 'area'),
    ],
    tolerated: `hpaTarget/${app}`,
    notes: ['hpaReaction'],
  };
}

function podsChart({ app, color }: Focus, t: Catalog): ChartSpec {
  const { titles, lines, notes } = t.stage.charts;
  return {
    id: 'replicas',
    title: titles.replicas,
    owner: app,
    unit: 'count',
    lines: [line(app, 'replicas', lines.wanted, MUTED, 'dashed'), line(app, 'readyPods', lines.ready, color, 'area')],
    gap: {
      wanted: `replicas/${app}`,
      reached: `readyPods/${app}`,
      tone: 'warning',
      count: `pendingPods/${app}`,
      label: (pending) => (pending > 0 ? notes.pending(pending) : null),
    },
    notes: ['hpaWait', 'boot', 'podActions'],
  };
}

/** Usage against request, plus the recommendation if a VPA or MPA controls the resource. */
function resourceChart(
  { app, color: appColor, vertical, oomKilled }: Focus,
  resource: Resource,
  t: Catalog,
): ChartSpec {
  const { titles, units, lines } = t.stage.charts;
  const oomKills = {
    series: `oomKills/${app}`,
    label: lines.oomKills,
    symbol: '✕',
    color: 'var(--color-danger-ink)',
  } as const;
  const used = line(app, `${resource}Used`, lines.used, appColor, 'area');
  const usage: ChartSpec = {
    id: resource,
    title: titles[resource],
    owner: app,
    unit: resource === 'cpu' ? 'millicores' : 'mebibytes',
    unitLabel: units.perPod,
    lines: [line(app, `${resource}Requested`, lines.request, MUTED, 'dashed'), used],
    events: resource === 'memory' && oomKilled ? [oomKills] : [],
  };
  if (!vertical?.resources.includes(resource)) return usage;
  const color = controllerColor(vertical.autoscaler);
  const advice = resource === 'cpu' ? 'vpaCpu' : 'vpaMemory';
  return {
    ...usage,
    lines: [
      line(app, `${advice}Target`, lines.advice(vertical.autoscaler), 'var(--color-ink)', 'dashed'),
      line(app, `${resource}Requested`, lines.request, color, 'solid'),
      { ...used, color: MUTED },
      line(app, `${advice}Uncapped`, lines.uncapped, color, 'dashDot'),
    ],
    band: { lower: `${advice}Lower/${app}`, upper: `${advice}Upper/${app}`, label: lines.bounds, color },
    events: [{ series: `evictions/${app}`, label: lines.evictions, symbol: '▾', color }, ...(usage.events ?? [])],
    notes: ['vpa'],
  };
}

/** Every chart that the app has. */
export function appCharts(focus: Focus, t: Catalog): ChartSpec[] {
  const { app, color, loaded, queue, horizontal } = focus;
  const service = queue ? [backlogChart(focus, t)] : serviceCharts(app, color, t);
  return [
    ...(loaded ? [trafficChart(focus, t), ...service] : []),
    ...(horizontal ? [metricChart(focus, horizontal, t)] : []),
    podsChart(focus, t),
    resourceChart(focus, 'cpu', t),
    resourceChart(focus, 'memory', t),
  ];
}

export function backendCharts(name: string, t: Catalog): ChartSpec[] {
  return [trafficChart({ app: name, color: MUTED, queue: false }, t), ...serviceCharts(name, MUTED, t)];
}
