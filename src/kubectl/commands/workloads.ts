import type { Workload } from '../../engine/cluster/world';
import { API_VERSIONS, isSimulatedKind, KINDS } from '../../kube/kinds';
import { keyOfManifest, qualifiedName, type Hpa } from '../../kube/manifests';
import type { MetricSpec } from '../../kube/objects/autoscalers';
import { isQuantity } from '../../kube/quantity';
import { DEFAULT_NAMESPACE } from '../../kube/well-known';
import { fail } from '../error';
import { integerFlag } from '../flags';
import { RESOURCES } from '../kinds';
import { hpas } from '../resources/autoscalers';
import type { Item } from '../resources/resource';
import { daemonSets, deployments, statefulSets } from '../resources/workloads';
import { failUsage, WRITING, type Call, type Command, type Reply } from './command';
import { manifestOf, report } from './edit';
import { notFound, selectTargets } from './select';

const SCALABLE = RESOURCES.filter(({ kind }) => isSimulatedKind(kind) && KINDS[kind].scalable);
/** kubectl's `rollout` and `set` know only the built-in kinds. */
export const ROLLING = [deployments, statefulSets, daemonSets];

export const workloadOf = ({ world }: Call, item: Item): Workload =>
  world.workloads.get(qualifiedName(item)) ?? fail(notFound(item.resource, item.name));

/** The app's name, unless it is one of GKE's own. */
export const appOf = (call: Call, item: Item): string => qualifiedName(manifestOf(call, item).metadata);

export const scale: Command = {
  name: 'scale',
  usage: 'TYPE NAME --replicas=COUNT',
  flags: ['replicas', 'selector', 'all', ...WRITING],
  types: SCALABLE,
  run(call) {
    const replicas = integerFlag(call.flags, 'replicas') ?? failUsage(call, 'required flag(s) "replicas" not set');
    if (replicas < 0)
      fail('error: The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0');
    const items = selectTargets(call, call.args);
    if (items.length === 0) fail('error: no objects passed to scale');
    return items.map((item) => report(call, item, 'scaled', { scale: { app: appOf(call, item), replicas } }));
  },
};

/** `70%` is a share of the request, and anything else an amount per pod. A bare number is millicores or MiB. */
function resourceMetric(name: 'cpu' | 'memory', typed: string | undefined): MetricSpec[] {
  if (typed === undefined) return [];
  const isShare = /^\d+%$/.test(typed);
  const averageValue = /^[\d.]+$/.test(typed) ? `${typed}${name === 'cpu' ? 'm' : 'Mi'}` : typed;
  if (!isShare && !isQuantity(averageValue)) fail(`error: invalid resource ${name} value: ${typed}`);
  const target = isShare
    ? { type: 'Utilization' as const, averageUtilization: Number.parseInt(typed, 10) }
    : { type: 'AverageValue' as const, averageValue };
  return [{ type: 'Resource', resource: { name, target } }];
}

/** kubectl treats a minimum below 1 as unset. */
function replicaRange(call: Call): { minReplicas: number; maxReplicas: number } {
  const min = integerFlag(call.flags, 'min') ?? 1;
  const max = integerFlag(call.flags, 'max') ?? failUsage(call, 'required flag(s) "max" not set');
  if (max < 1) fail(`error: --max=MAXPODS is required and must be at least 1, max: ${max}`);
  if (max < min) fail(`error: --max=MAXPODS must be larger or equal to --min=MINPODS, max: ${max}, min: ${min}`);
  return { minReplicas: Math.max(1, min), maxReplicas: max };
}

function createHpa(call: Call, target: Item): Reply {
  const { flags, world, t } = call;
  const percent = integerFlag(flags, 'cpu-percent');
  if (percent !== undefined && flags.cpu !== undefined) fail(t.kubectl.errors.bothCpuFlags);
  const metrics = [
    ...resourceMetric('cpu', percent === undefined ? flags.cpu : `${percent}%`),
    ...resourceMetric('memory', flags.memory),
  ];
  const { apiVersion, kind } = manifestOf(call, target);
  const { name = target.name } = flags;
  const hpa: Hpa = {
    apiVersion: API_VERSIONS.HorizontalPodAutoscaler,
    kind: 'HorizontalPodAutoscaler',
    metadata: { name, ...(target.namespace !== DEFAULT_NAMESPACE && { namespace: target.namespace }) },
    spec: {
      scaleTargetRef: { apiVersion, kind, name: target.name },
      ...replicaRange(call),
      ...(metrics.length > 0 && { metrics }),
    },
  };
  const subject = { resource: hpas, name, namespace: target.namespace };
  if (call.dryRun === 'client') {
    const spec = { ...hpa.spec, ...(flags.min === undefined && { minReplicas: undefined }) };
    const generated = { ...hpa, spec, status: { desiredReplicas: 0, currentMetrics: null } };
    return { ...report(call, subject, 'created'), generated };
  }
  if (world.manifests.has(keyOfManifest(hpa))) {
    fail(`Error from server (AlreadyExists): horizontalpodautoscalers.autoscaling "${name}" already exists`);
  }
  return report(call, subject, 'autoscaled', { apply: hpa });
}

const CPU_PERCENT_NOTICE =
  "Flag --cpu-percent has been deprecated, Use --cpu with percentage or resource quantity format (e.g., '70%' for utilization or '500m' for milliCPU).";

export const autoscale: Command = {
  name: 'autoscale',
  usage: 'TYPE NAME --max=COUNT [--min=COUNT] [--cpu=60%]',
  flags: ['min', 'max', 'cpu', 'cpu-percent', 'memory', 'name', ...WRITING],
  types: SCALABLE,
  run: (call) => [
    ...(call.flags['cpu-percent'] === undefined ? [] : [{ text: CPU_PERCENT_NOTICE }]),
    ...selectTargets(call, call.args).map((item) => createHpa(call, item)),
  ],
};
