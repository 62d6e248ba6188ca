import type { Workload } from '../../engine/cluster/world';
import { livePodCount } from '../../engine/workloads/scaling';
import type { MetricSpec } from '../../kube/autoscaler-specs';
import { API_VERSIONS, keyOfManifest, podTemplateOf, qualifiedName, type Hpa } from '../../kube/manifests';
import type { ResourceList } from '../../kube/pod-spec';
import { DEFAULT_NAMESPACE } from '../../kube/well-known';
import { podSpecPatch } from '../../scenario/pod-patch';
import { fail } from '../error';
import { countFlag } from '../flags';
import { hpas } from '../resources/autoscalers';
import { cronJobs } from '../resources/jobs';
import type { Item } from '../resources/resource';
import { daemonSets, deployments, statefulSets, updatedPods } from '../resources/workloads';
import { failUsage, type Call, type Command, type Reply } from './command';
import { manifestOf, patchChange, report } from './edit';
import { notFound, selectTargets } from './select';

const SCALABLE = [deployments, statefulSets];
const ROLLING = [...SCALABLE, daemonSets];

const workloadOf = ({ world }: Call, item: Item): Workload =>
  world.workloads.get(qualifiedName(item)) ?? fail(notFound(item.resource, item.name));

/** The app's name, unless it is one of GKE's own. */
const appOf = (call: Call, item: Item): string => qualifiedName(manifestOf(call, item).metadata);

export const scale: Command = {
  name: 'scale',
  usage: 'TYPE NAME --replicas=COUNT',
  flags: ['replicas', 'selector', 'all'],
  types: SCALABLE,
  run(call) {
    const replicas = countFlag(call.flags, 'replicas') ?? failUsage(call);
    return selectTargets(call, call.args).map((item) =>
      report(call, item, 'scaled', { scale: { app: appOf(call, item), replicas } }),
    );
  },
};

/** `70%` is a share of the request, and anything else an amount per pod. A bare number is millicores or MiB. */
function resourceMetric(name: 'cpu' | 'memory', typed: string | undefined): MetricSpec[] {
  if (typed === undefined) return [];
  const averageValue = /^\d+$/.test(typed) ? `${typed}${name === 'cpu' ? 'm' : 'Mi'}` : typed;
  const target = /^\d+%$/.test(typed)
    ? { type: 'Utilization' as const, averageUtilization: Number.parseInt(typed, 10) }
    : { type: 'AverageValue' as const, averageValue };
  return [{ type: 'Resource', resource: { name, target } }];
}

function createHpa(call: Call, target: Item): Reply {
  const { flags, world, t } = call;
  const percent = countFlag(flags, 'cpu-percent');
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
      minReplicas: countFlag(flags, 'min') ?? 1,
      maxReplicas: countFlag(flags, 'max') ?? failUsage(call),
      ...(metrics.length > 0 && { metrics }),
    },
  };
  if (world.manifests.has(keyOfManifest(hpa))) {
    fail(`Error from server (AlreadyExists): horizontalpodautoscalers.autoscaling "${name}" already exists`);
  }
  return report(call, { resource: hpas, name }, 'autoscaled', { apply: hpa });
}

export const autoscale: Command = {
  name: 'autoscale',
  usage: 'TYPE NAME --max=COUNT [--min=COUNT] [--cpu=60%]',
  flags: ['min', 'max', 'cpu', 'cpu-percent', 'memory', 'name'],
  types: SCALABLE,
  run: (call) => selectTargets(call, call.args).map((item) => createHpa(call, item)),
};

/** `cpu=200m,memory=512Mi`. */
function parseResourceList(text: string): ResourceList {
  const entries = text.split(',').map((entry) => {
    const [name, quantity, extra] = entry.split('=');
    if (!name || !quantity || extra !== undefined)
      fail(`error: invalid argument syntax ${entry}, expected <resource>=<value>`);
    return [name, quantity] as const;
  });
  return Object.fromEntries(entries);
}

export const setResources: Command = {
  name: 'set resources',
  usage: 'TYPE NAME [-c CONTAINER] --requests=cpu=200m,memory=512Mi',
  flags: ['requests', 'limits', 'containers', 'selector', 'all'],
  types: [...ROLLING, cronJobs],
  run(call) {
    const { requests, limits, containers: wanted = '*' } = call.flags;
    if (!requests && !limits) failUsage(call);
    const resources = {
      ...(requests && { requests: parseResourceList(requests) }),
      ...(limits && { limits: parseResourceList(limits) }),
    };
    return selectTargets(call, call.args).map((item) => {
      const { manifest } = workloadOf(call, item);
      const names = podTemplateOf(manifest).spec.containers.map(({ name }) => name);
      const containers = names.filter((name) => wanted === '*' || name === wanted).map((name) => ({ name, resources }));
      if (containers.length === 0) fail(call.t.kubectl.errors.noContainer(wanted, names));
      const change = patchChange(call, item, podSpecPatch(manifest.kind, { containers }));
      return report(call, item, 'resource requirements updated', change);
    });
  },
};

export const rolloutRestart: Command = {
  name: 'rollout restart',
  usage: 'TYPE NAME',
  flags: ['selector', 'all'],
  types: ROLLING,
  run: (call) =>
    selectTargets(call, call.args).map((item) =>
      report(call, item, 'restarted', { restart: { app: appOf(call, item) } }),
    ),
};

function rolloutObstacle(workload: Workload): string | null {
  const { replicas, readyPods } = workload;
  const updated = updatedPods(workload);
  const old = livePodCount(workload) - updated;
  if (updated < replicas) return `${updated} out of ${replicas} new replicas have been updated`;
  if (old > 0) return `${old} old replicas are pending termination`;
  return readyPods < updated ? `${readyPods} of ${updated} updated replicas are available` : null;
}

export const rolloutStatus: Command = {
  name: 'rollout status',
  usage: 'TYPE NAME',
  flags: ['selector'],
  types: ROLLING,
  run: (call) =>
    selectTargets(call, call.args).map((item) => {
      const subject = `${item.resource.kind.toLowerCase()} "${item.name}"`;
      const obstacle = rolloutObstacle(workloadOf(call, item));
      return {
        text: obstacle
          ? `Waiting for ${subject} rollout to finish: ${obstacle}...`
          : `${subject} successfully rolled out`,
      };
    }),
};
