import { uniq } from 'es-toolkit';
import type { ClusterView, ConfigView, WorkloadView } from '../../../engine/views/views';
import type { Point } from '../../../scenario/lesson/point';
import type { CoreCatalog } from '../../../text/english-core';
import { formatLatency, formatPercent } from '../../../text/format';
import { metricLabel } from '../../state/view-selectors';
import { isTrouble, verdictOf, VERDICT_TONES, type Verdict } from '../apps/verdict';
import { formatResource, METRIC_FORMATS } from '../metric-formats';

/** What matters most now, and why or what is being done about it. */
export type Headline = readonly [lead: string, detail: string];

type Words = CoreCatalog['stage']['graph']['headline'];

/** What will become of the app's Pending pods. */
function pendingOutlook(view: ClusterView, { app, pendingPods, awaited }: WorkloadView, words: Words): string {
  const { ca, nap } = view.gauges;
  if (awaited.pods === pendingPods)
    return nap.pool !== null && nap.pool === ca.node?.pool && ca.nodes >= view.awaited.nodes
      ? words.pending.pool(pendingPods)
      : words.pending.nodes(pendingPods, awaited.nodes);
  if (awaited.pods > 0) return words.pending.some(pendingPods, awaited.pods);
  const { state } = ca;
  if (state === 'off' || state === 'unhealthy') return words.pending[state](pendingPods);
  if (state === 'adding') return words.pending.elsewhere(pendingPods);
  const isAboutApp = view.appToExplain === app && (state === 'refused' || state === 'scanning');
  return words.pending[isAboutApp ? state : 'plain'](pendingPods);
}

/** Why the app has no more Ready pods than it has. */
function aboutPods(view: ClusterView, workload: WorkloadView, t: CoreCatalog): string {
  const words = t.stage.graph.headline;
  const { app, replicas, readyPods, pendingPods } = workload;
  const hpa = view.gauges.apps.get(app)?.hpa;
  const scaler = workload.autoscalers.includes('HPA') ? 'HPA' : 'MPA';
  if (pendingPods > 0) {
    const areAllAwaited = workload.awaited.pods === pendingPods;
    if (hpa?.state === 'adding' && areAllAwaited) return words.askedAndWaiting(scaler, replicas, pendingPods);
    return pendingOutlook(view, workload, words);
  }
  if (workload.podsRefused) return words.quota;
  if (readyPods < replicas)
    return hpa?.state === 'adding'
      ? words.askedAndReady(scaler, replicas, readyPods)
      : words.ready(readyPods, replicas);
  if (!hpa) return words.noHpa(replicas);
  if (hpa.state === 'atMax') return words.atMax(scaler, replicas);
  if (hpa.state === 'unknown') return words.noCount(scaler, replicas);
  if (hpa.state === 'off') return words.scalerOff(scaler);
  const metric = workload.hpa?.metrics[hpa.metric];
  if (!metric || metric.current === null) return words.noReading(scaler);
  const format = METRIC_FORMATS[metric.unit];
  return words.lastRead(scaler, metricLabel(metric.name, t), format(metric.current), format(metric.target));
}

function aboutCallee({ app, bottleneck }: WorkloadView, words: Words): Headline {
  const { name = '', limit = 'slow', retryStorm = false, morePodsHelp = false } = bottleneck ?? {};
  const isWorded = limit === 'maxConnections' || limit === 'missing' || limit === 'noPods' || limit === 'lostNode';
  const isSlow = limit === 'slow' || limit === 'timeout';
  const cause = isWorded ? limit : isSlow ? 'slow' : retryStorm ? 'retryStorm' : limit === 'sticky' ? limit : 'full';
  return [words.heldUp(app, name), words.calleeLimit(words.callee[cause](name), morePodsHelp ? null : app)];
}

function aboutTrouble(view: ClusterView, workload: WorkloadView, verdict: Verdict, t: CoreCatalog): Headline {
  const words = t.stage.graph.headline;
  const { app, readyPods } = workload;
  const pods = (): string => aboutPods(view, workload, t);
  switch (verdict) {
    case 'crashing':
      return [words.crashing(app), words.crashingPods(view.gauges.apps.get(app)?.crashingPods ?? 0, readyPods)];
    case 'lostNode':
      return [words.failing(app), words.lostNode];
    case 'nodeFull':
      return [words.failing(app), words.nodeFull];
    case 'uneven':
      return [words.failing(app), words.sticky];
    case 'retryStorm':
      return [words.retryStorm(app), words.withoutRetries];
    case 'heldUp':
      return aboutCallee(workload, words);
    case 'refused':
      return [words.refused(app), words.quota];
    case 'jobFailed':
      return [words.jobFailed(app), words.jobPods(workload.job?.failed ?? 0)];
    case 'slow':
      return [words.slow(app, formatLatency(workload.latencyMs)), pods()];
    case 'stalled':
      return [words.stalled(app), words.missedDeadline];
    case 'contested':
      return [words.contested(app), words.contestedOver(workload.contested.map((name) => metricLabel(name, t)))];
    case 'blind':
      return [words.blind(app), pods()];
    case 'down':
    case 'behind':
    case 'waiting':
      return [words[verdict](app), pods()];
    default:
      return [words.short(app), pods()];
  }
}

/** Advice changes nothing, so it is not news while a lesson points at another part of the graph. */
const isAside = (app: string, point: Point | null): boolean =>
  point?.kind === 'workload' ? point.name !== app : point?.kind === 'pool' || point?.kind === 'node';

function aboutPodAutoscalers(
  { workloads, gauges }: ClusterView,
  t: CoreCatalog,
  point: Point | null,
): { acts?: Headline; waits?: Headline; notes?: Headline } {
  const words = t.stage.graph.headline;
  const found: ReturnType<typeof aboutPodAutoscalers> = {};
  for (const { app, autoscalers, replicas } of workloads) {
    const { hpa, vpa } = gauges.apps.get(app) ?? {};
    const horizontal = autoscalers.includes('HPA') ? 'HPA' : 'MPA';
    const vertical = autoscalers.includes('VPA') ? 'VPA' : 'MPA';
    if (hpa?.change) {
      const { from, to } = hpa.change;
      found.acts ??= [words[to > from ? 'adding' : 'removing'](horizontal), words.scaled(app, from, to)];
    } else if (hpa?.state === 'holding' && hpa.recommendation !== null)
      found.waits ??= [words.holding(horizontal), words.held(app, replicas, hpa.recommendation)];
    else if (hpa?.state === 'sampling' && hpa.podsRead !== null && hpa.podsRead < replicas)
      found.waits ??= [words.sampling(horizontal), words.partlyRead(app, hpa.podsRead, replicas)];
    else if (hpa?.state === 'atMax') found.notes ??= [words.cannotGrow(app), words.atMax(horizontal, replicas)];
    if (!vpa?.reading) continue;
    const { resource, request, target } = vpa.reading;
    const amounts = [formatResource(resource, request), formatResource(resource, target)] as const;
    const advice = words.advice(metricLabel(resource, t), ...amounts);
    if (vpa.state === 'updating')
      found.acts ??= [words.resizing(vertical, app), words.advises(metricLabel(resource, t), amounts[1])];
    else if (vpa.state === 'waiting') found.waits ??= [words.resizeWaits(vertical, app), advice];
    else if (vpa.state === 'blocked') found.notes ??= [words.resizeBlocked(vertical, app), advice];
    else if (vpa.state === 'advising' && amounts[0] !== amounts[1] && !isAside(app, point))
      found.notes ??= [words.advising(app), advice];
  }
  return found;
}

function aboutNodes(
  { gauges: { ca }, pools }: ClusterView,
  outage: string | null,
  words: Words,
): { acts?: Headline; waits?: Headline } {
  const { state, nodes, node, utilization } = ca;
  if (state === 'adding' && node) return { acts: [words.addingNodes(nodes), words.firstIn(nodes, node.pool)] };
  if (state === 'removing') return { acts: [words.removingNodes(nodes), words.wereUnneeded(nodes)] };
  const unready = pools.reduce((sum, pool) => sum + pool.targetNodes - pool.readyNodes, 0);
  if (unready > 0)
    return { acts: outage ? [outage, words.nodesNotReady(unready)] : [words.nodesNotReady(unready), ''] };
  if (state !== 'waiting' || !utilization) return {};
  return { waits: [words.unneeded(nodes), words.caWaits(nodes, formatPercent(100 * utilization.ratio))] };
}

function aboutUpgrade({ pools }: ClusterView, { gke }: CoreCatalog): Headline | undefined {
  const { name = '', upgrade } = pools.find((pool) => pool.upgrade) ?? {};
  return upgrade ? [gke.upgrading(name), gke.progress(upgrade.done, upgrade.total)] : undefined;
}

const URGENCY = Object.keys(VERDICT_TONES);

export function headlineOf(
  view: ClusterView,
  faults: ConfigView['faults'],
  t: CoreCatalog,
  point: Point | null = null,
): Headline {
  const words = t.stage.graph.headline;
  const { workloads, totals, gauges } = view;
  if (workloads.length === 0) return [words.empty, words.emptyHint];
  const verdicts = workloads.map((workload) => ({
    workload,
    verdict: verdictOf(workload, gauges.apps.get(workload.app)),
  }));
  const { workload, verdict } = verdicts.reduce((worst, next) =>
    URGENCY.indexOf(next.verdict) < URGENCY.indexOf(worst.verdict) ? next : worst,
  );
  if (view.pools.length === 0 && gauges.nap.state === 'off') return [words.noPools, words.noPoolsHint];
  if (isTrouble(verdict)) return aboutTrouble(view, workload, verdict, t);
  const lostZones = uniq(faults.flatMap((fault) => (fault.kind === 'loseZone' ? (fault.zone ?? []) : [])));
  const outage = lostZones.length > 0 ? words.zonesDown(lostZones) : null;
  const [pods, nodes] = [aboutPodAutoscalers(view, t, point), aboutNodes(view, outage, words)];
  const busy = pods.acts ?? aboutUpgrade(view, t) ?? nodes.acts;
  if (busy) return busy;
  const { app, readyPods, replicas, backlog } = workload;
  if (verdict === 'rollingOut') return [words.rollingOut(app), words.replacing];
  if (verdict === 'starting') return [words.starting(app), words.ready(readyPods, replicas)];
  if (verdict === 'catchingUp') return [words.catchingUp(app), words.backlog(Math.round(backlog ?? 0))];
  if (verdict === 'updateHeld') return [words.updateHeld(app), words.keepsOldPods];
  const quiet = pods.waits ?? nodes.waits ?? pods.notes;
  if (quiet) return quiet;
  const running = workloads.reduce((sum, each) => sum + each.readyPods, 0);
  return [outage ?? words.calm, words.running(running, totals.readyNodes)];
}
