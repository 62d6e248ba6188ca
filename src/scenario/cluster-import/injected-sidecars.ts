import { podTemplateOf, type WorkloadManifest } from '../../kube/manifests';
import type { Container, ResourceList } from '../../kube/objects/pod';
import { isQuantity, MI } from '../../kube/quantity';
import { limitOf, runningContainers, toAmount } from '../../kube/requests';
import { fieldsAt, fieldsListed, type Fields } from '../../kube/schema/plain-data';
import { textOf } from '../import/objects';
import { CPU_LIMIT_MARGIN, RESOURCES, type PodUsage, type Usage } from './usage';

// Admission webhooks add containers that no manifest shows. Their requests count for the scheduler and the HPA.

/** Where a sidecar's requests come from: an exported pod, its injector's settings, its usage, or a pod's excess. */
export type SidecarSource = 'pod' | 'injector' | 'usage' | 'excess';

export interface Sidecar {
  container: Container;
  source: SidecarSource;
}

/** What the input shows of one workload's pods, as it was written. */
export interface PodEvidence {
  template: Fields;
  namespace: Fields;
  /** One of its pods, if they were exported. */
  pod: Fields | undefined;
  usage: PodUsage | undefined;
  /** The HPA's target for each resource, as a share of the request. */
  targets: Partial<Usage>;
}

interface Marks {
  /** A label or annotation of the pod. */
  pod(key: string): string | undefined;
  namespace(key: string): string | undefined;
}

interface Injector {
  name: string;
  applies(marks: Marks): boolean;
  needsPodNetwork?: true;
  /** CPU request, memory request, CPU limit and memory limit, and the annotations that override each. */
  amounts: string[];
  overrides: string[];
}

const keys = (prefix: string, names: string): string[] => names.split(' ').map((name) => prefix + name);

function usesIstio(marks: Marks): boolean {
  const [asked, label] = [marks.pod('sidecar.istio.io/inject'), marks.namespace('istio-injection')];
  if (asked === 'false' || label === 'disabled') return false;
  return (
    asked === 'true' || label === 'enabled' || Boolean(marks.namespace('istio.io/rev') ?? marks.pod('istio.io/rev'))
  );
}

// Linkerd and Dapr set no requests unless told to, so theirs are our own assumption.
const INJECTORS: Injector[] = [
  {
    name: 'istio-proxy',
    applies: usesIstio,
    needsPodNetwork: true,
    amounts: ['100m', '128Mi', '2', '1Gi'],
    overrides: keys('sidecar.istio.io/proxy', 'CPU Memory CPULimit MemoryLimit'),
  },
  {
    name: 'linkerd-proxy',
    applies: (marks) =>
      /^(?:enabled|ingress)$/.test(marks.pod('linkerd.io/inject') ?? marks.namespace('linkerd.io/inject') ?? ''),
    needsPodNetwork: true,
    amounts: ['100m', '20Mi'],
    overrides: keys('config.linkerd.io/proxy-', 'cpu-request memory-request cpu-limit memory-limit'),
  },
  {
    name: 'gke-gcsfuse-sidecar',
    applies: (marks) => marks.pod('gke-gcsfuse/volumes') === 'true',
    amounts: ['250m', '256Mi'],
    overrides: keys('gke-gcsfuse/', 'cpu-request memory-request cpu-limit memory-limit'),
  },
  {
    name: 'vault-agent',
    applies: (marks) =>
      marks.pod('vault.hashicorp.com/agent-inject') === 'true' &&
      marks.pod('vault.hashicorp.com/agent-pre-populate-only') !== 'true',
    amounts: ['250m', '64Mi', '500m', '128Mi'],
    overrides: keys('vault.hashicorp.com/agent-', 'requests-cpu requests-mem limits-cpu limits-mem'),
  },
  {
    name: 'daprd',
    applies: (marks) => marks.pod('dapr.io/enabled') === 'true',
    amounts: ['100m', '250Mi'],
    overrides: keys('dapr.io/sidecar-', 'cpu-request memory-request cpu-limit memory-limit'),
  },
];

/** The name for unlisted containers, assumed when a pod uses more than its listed containers' limits. */
const UNSEEN_NAME = 'unlisted-sidecar';
/** The assumed usage of such a pod's listed containers, as a share of their limits. */
const SHARE_OF_LIMIT = 0.9;

const markOf = (object: Fields, key: string): string | undefined =>
  textOf(fieldsAt(object, 'metadata', 'labels')[key] ?? fieldsAt(object, 'metadata', 'annotations')[key]);

function quantities(list: Fields): ResourceList {
  return Object.fromEntries(
    RESOURCES.flatMap((resource) => {
      const amount = list[resource];
      return isQuantity(amount) && toAmount(resource, amount) > 0 ? [[resource, amount]] : [];
    }),
  );
}

/** Added as a native sidecar so that the VPA ignores it, as it ignores containers injected after its webhook. */
function sidecar(source: SidecarSource, name: string, asked: Fields, allowed: Fields, used?: Usage): Sidecar {
  const [requests, limits] = [quantities(asked), quantities(allowed)];
  for (const resource of RESOURCES) {
    const needed = Math.max(toAmount(resource, requests[resource] ?? 0), used?.[resource] ?? 0);
    // A limit that the request or the measured use passes cannot be the real one.
    if (toAmount(resource, limits[resource] ?? 0) < needed) delete limits[resource];
  }
  const resources = {
    ...(Object.keys(requests).length > 0 && { requests }),
    ...(Object.keys(limits).length > 0 && { limits }),
  };
  return { source, container: { name, image: name, resources, restartPolicy: 'Always' } };
}

function ofInjector({ name, amounts, overrides }: Injector, marks: Marks, used: Usage | undefined): Sidecar {
  const [cpu, memory, cpuLimit, memoryLimit] = overrides.map((key, index) => {
    const given = marks.pod(key) ?? marks.namespace(key);
    return isQuantity(given) ? given : amounts[index];
  });
  return sidecar('injector', name, { cpu, memory }, { cpu: cpuLimit, memory: memoryLimit }, used);
}

/** Its requests put it at the HPA's target, to cause no scaling. It has limits if the others do, for quotas. */
function ofUsage(
  source: SidecarSource,
  name: string,
  used: Usage,
  listed: readonly Container[],
  targets: Partial<Usage>,
): Sidecar {
  const sized = (times: number): Record<keyof Usage, string> => ({
    cpu: `${times * Math.max(1, Math.ceil(used.cpu / Math.min(1, targets.cpu ?? 1)))}m`,
    memory: `${times * Math.max(1, Math.ceil(used.memory / Math.min(1, targets.memory ?? 1) / MI))}Mi`,
  });
  const limited = RESOURCES.filter((resource) => listed.every(({ resources }) => limitOf(resources, resource)));
  return sidecar(source, name, sized(1), Object.fromEntries(limited.map((resource) => [resource, sized(2)[resource]])));
}

function ofPod(pod: Fields, isNew: (name: string) => boolean): Sidecar[] {
  const listAt = (key: string): Fields[] => fieldsListed(fieldsAt(pod, 'spec')[key]);
  const running = [
    ...listAt('containers'),
    ...listAt('initContainers').filter((each) => each.restartPolicy === 'Always'),
  ];
  return running
    .filter((each) => isNew(textOf(each.name) ?? ''))
    .map((each) =>
      sidecar(
        'pod',
        textOf(each.name) ?? '',
        fieldsAt(each, 'resources', 'requests'),
        fieldsAt(each, 'resources', 'limits'),
      ),
    );
}

function excessOver(containers: Container[], { total }: PodUsage): Usage | null {
  const [cpu = 0, memory = 0] = RESOURCES.map((resource) => {
    const limit = containers.reduce((sum, { resources }) => sum + (limitOf(resources, resource) || Infinity), 0);
    const margin = resource === 'cpu' ? CPU_LIMIT_MARGIN * limit : 0;
    return total[resource] > limit + margin ? total[resource] - SHARE_OF_LIMIT * limit : 0;
  });
  return cpu > 0 || memory > 0 ? { cpu, memory } : null;
}

/**
 * The containers that the workload's pods have and its manifest lacks. Observed containers take precedence over labels.
 */
export function injectedSidecars(workload: WorkloadManifest, evidence: PodEvidence): Sidecar[] {
  const { template, namespace, pod, usage, targets } = evidence;
  const { spec } = podTemplateOf(workload);
  const listed = runningContainers(spec);
  const isNew = (name: string): boolean =>
    ![...spec.containers, ...(spec.initContainers ?? [])].some((each) => each.name === name);
  const marks: Marks = { pod: (key) => markOf(template, key), namespace: (key) => markOf(namespace, key) };
  if (pod) return ofPod(pod, isNew);
  if (usage && usage.containers.size > 0) {
    return [...usage.containers]
      .filter(([name]) => isNew(name))
      .map(([name, used]) => {
        const injector = INJECTORS.find((each) => each.name === name);
        return injector ? ofInjector(injector, marks, used) : ofUsage('usage', name, used, listed, targets);
      });
  }
  const usesHostNetwork = fieldsAt(template, 'spec').hostNetwork === true;
  const promised = INJECTORS.filter(
    (each) => isNew(each.name) && each.applies(marks) && !(each.needsPodNetwork && usesHostNetwork),
  ).map((injector) => ofInjector(injector, marks, undefined));
  const excess =
    usage && isNew(UNSEEN_NAME) && excessOver([...listed, ...promised.map(({ container }) => container)], usage);
  return excess ? [...promised, ofUsage('excess', UNSEEN_NAME, excess, listed, targets)] : promised;
}

/** Whether a Namespace asks for a sidecar in its pods. */
export const injectsSidecars = (namespace: Fields): boolean =>
  INJECTORS.some((each) => each.applies({ pod: () => undefined, namespace: (key) => markOf(namespace, key) }));
