import type { ComputeClass } from '../kube/manifests';
import { requiredNodeTerms } from '../kube/node-affinity';
import type { Container, PodSpec } from '../kube/objects/pod';
import { GI, MI } from '../kube/quantity';
import { formatAmount, isSidecar, limitOf, podAmount, requestOf, runningContainers } from '../kube/requests';
import type { Labels } from '../kube/selectors';
import type { Toleration } from '../kube/taints';
import { ANNOTATION, EPHEMERAL_STORAGE, isSystemKey, LABEL } from '../kube/well-known';
import {
  autopilotClassOf,
  GENERAL_PURPOSE,
  podFamilyClass,
  selectedValue,
  selectsSpot,
  type AutopilotClass,
  type Mode,
  type PodBilling,
  type Size,
} from './autopilot-classes';

// What Autopilot does to a pod on admission. Google documents the rules, but not the order of the last three.

const RESOURCES = ['cpu', 'memory'] as const;
type Resource = (typeof RESOURCES)[number];
type Amounts = Record<Resource, number>;

/** A cause of higher minimums. */
export type Separation = 'antiAffinity' | 'extendedDuration' | 'workloadSeparation';

export interface Adjustment {
  rule: 'default' | 'fitted' | 'minimum' | Separation | 'step' | 'ratio' | 'limitRaised' | 'limitSet';
  container: string;
  resource: Resource;
  /** The pod's sum for `minimum`, a separation, `step` and `ratio`. Otherwise the container's own amount. */
  from: number;
  to: number;
}

export interface Rejection {
  rule: 'maximum' | 'antiAffinity';
  computeClass: string;
  resource: string;
  requested: number;
  bound: number;
}

export interface AutopilotContext {
  mode: Mode | undefined;
  /** Of Kubernetes. */
  minor: number;
  isDaemon: boolean;
  annotations: Labels;
  /** The user's class that the pod belongs to. */
  ownClass?: ComputeClass;
}

export interface Admitted {
  spec: PodSpec;
  computeClass: AutopilotClass;
  adjustments: Adjustment[];
  rejection: Rejection | null;
}

const BURSTING_FROM_MINOR = 30;
const CPU_STEP_MILLI = 250;
const USUAL_DEFAULT: Size = [500, 2048];
const DAEMON_DEFAULT: Size = [50, 100];
const MOST_STORAGE_BYTES = 10 * GI;

/** GKE's own namespaces, whose pods Autopilot neither changes nor bills. */
export const isManagedNamespace = (namespace: string): boolean => /^(?:kube-system$|gmp-system$|gke-)/.test(namespace);

const amountsOf = ([cpu, mebibytes]: Size): Amounts => ({ cpu, memory: mebibytes * MI });

function separationOf(spec: PodSpec, annotations: Labels): Separation | null {
  if (spec.affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.length) return 'antiAffinity';
  if (annotations[ANNOTATION.safeToEvict] === 'false' && !selectsSpot(spec)) return 'extendedDuration';
  const required = requiredNodeTerms(spec)?.flatMap(({ matchExpressions = [] }) => matchExpressions) ?? [];
  const keys = [...Object.keys(spec.nodeSelector ?? {}), ...required.map(({ key }) => key)];
  const isSeparated = keys.some((key) => !isSystemKey(key) && spec.tolerations?.some((each) => each.key === key));
  return isSeparated ? 'workloadSeparation' : null;
}

const memoryBeside = (cpu: number, gibPerVcpu: number): number => Math.ceil((cpu * gibPerVcpu * 1024) / 1000) * MI;

/** The least of each resource that the other one allows. */
const leastBeside = ({ cpu, memory }: Amounts, [least, most]: PodBilling['ratio']): Amounts => ({
  cpu: Math.ceil((memory * 1000) / (most * GI)),
  memory: memoryBeside(cpu, least),
});

/** The requests of the running containers, while they are adjusted. */
class Requests {
  readonly byContainer = new Map<string, Amounts>();
  readonly adjustments: Adjustment[] = [];

  constructor(private readonly primary: string) {}

  add({ name, resources }: Container, defaults: Amounts, ratio: PodBilling['ratio'] | null): void {
    const given = { cpu: requestOf(resources, 'cpu') ?? 0, memory: requestOf(resources, 'memory') ?? 0 };
    const fitted = ratio && given.cpu + given.memory > 0 ? leastBeside(given, ratio) : null;
    for (const resource of RESOURCES.filter((each) => given[each] === 0)) {
      const to = (given[resource] = (fitted ?? defaults)[resource]);
      this.adjustments.push({ rule: fitted ? 'fitted' : 'default', container: name, resource, from: 0, to });
    }
    this.byContainer.set(name, given);
  }

  sums(): Amounts {
    const sum = (resource: Resource): number =>
      [...this.byContainer.values()].reduce((total, amounts) => total + amounts[resource], 0);
    return { cpu: sum('cpu'), memory: sum('memory') };
  }

  /** Raises the pod's sums, in its primary container. */
  raise(rule: Adjustment['rule'], least: Partial<Amounts>): void {
    const [sums, primary] = [this.sums(), this.byContainer.get(this.primary)];
    for (const resource of RESOURCES) {
      const [from, to] = [sums[resource], least[resource] ?? 0];
      if (!primary || to <= from) continue;
      primary[resource] += to - from;
      this.adjustments.push({ rule, container: this.primary, resource, from, to });
    }
  }

  /** A limit rises with its request. Without bursting it equals the request. */
  applyTo(container: Container, bursts: boolean): Container {
    const { name, resources } = container;
    const amounts = this.byContainer.get(name);
    if (!amounts) return container;
    const [requests, limits] = [{ ...resources?.requests }, { ...resources?.limits }];
    for (const resource of RESOURCES) {
      const [from, to] = [limitOf(resources, resource), amounts[resource]];
      requests[resource] = formatAmount(resource, to);
      if (bursts ? (from ?? to) >= to : from === to) continue;
      limits[resource] = formatAmount(resource, to);
      const rule = bursts ? 'limitRaised' : 'limitSet';
      this.adjustments.push({ rule, container: name, resource, from: from ?? 0, to });
    }
    return { ...container, resources: { ...resources, requests, ...(Object.keys(limits).length > 0 && { limits }) } };
  }
}

/** Ephemeral storage has a default, and its limit equals its request. */
function withStorage(container: Container, isDaemon: boolean): Container {
  const { resources } = container;
  const bytes = requestOf(resources, EPHEMERAL_STORAGE) || (isDaemon ? 100 * MI : GI);
  const storage = { [EPHEMERAL_STORAGE]: formatAmount(EPHEMERAL_STORAGE, bytes) };
  const [requests, limits] = [resources?.requests, resources?.limits].map((list) => ({ ...list, ...storage }));
  return { ...container, resources: { ...resources, requests, limits } };
}

function findExcess(spec: PodSpec, computeClass: string, { max }: PodBilling): Rejection | null {
  for (const [resource, bound] of Object.entries({ ...amountsOf(max), [EPHEMERAL_STORAGE]: MOST_STORAGE_BYTES })) {
    const requested = podAmount(spec, 'requests', resource);
    if (requested > bound) return { rule: 'maximum', computeClass, resource, requested, bound };
  }
  return null;
}

function adjustResources(
  given: PodSpec,
  computeClass: string,
  billing: PodBilling,
  { minor, isDaemon, annotations, ownClass }: AutopilotContext,
): Omit<Admitted, 'computeClass'> {
  const bursts = minor >= BURSTING_FROM_MINOR;
  const hasOwnNodes = ownClass && selectedValue(given, LABEL.computeClass) !== undefined;
  const separation = isDaemon
    ? null
    : (separationOf(given, annotations) ?? (hasOwnNodes ? 'workloadSeparation' : null));
  const { resources: podLevel, ...spec } = given;
  const primary = spec.containers.find(({ name }) => name === annotations[ANNOTATION.primaryContainer]);
  const requests = new Requests((primary ?? spec.containers[0])?.name ?? '');
  const defaults = amountsOf(isDaemon ? DAEMON_DEFAULT : separation ? billing.separated.default : USUAL_DEFAULT);
  for (const container of runningContainers(spec)) requests.add(container, defaults, isDaemon ? null : billing.ratio);
  requests.raise('minimum', { cpu: requestOf(podLevel, 'cpu'), memory: requestOf(podLevel, 'memory') });

  let rejection: Rejection | null = null;
  if (isDaemon) requests.raise('minimum', amountsOf(bursts ? [1, 2] : [10, 10]));
  else {
    const usual: Size = bursts ? billing.min : [CPU_STEP_MILLI, Math.max(billing.min[1], 512)];
    const least = separation ? billing.separated.min : usual;
    const requested = Math.max(requests.sums().cpu, leastBeside(requests.sums(), billing.ratio).cpu);
    if (separation === 'antiAffinity' && requested < least[0])
      rejection = { rule: separation, computeClass, resource: 'cpu', requested, bound: least[0] };
    requests.raise(separation ?? 'minimum', amountsOf(least));
    const sums = requests.sums();
    // Memory is rounded up to a whole MiB, which must not count as too much.
    if (sums.memory > memoryBeside(sums.cpu, billing.ratio[1]))
      requests.raise('ratio', { cpu: leastBeside(sums, billing.ratio).cpu });
    if (!bursts) requests.raise('step', { cpu: Math.ceil(requests.sums().cpu / CPU_STEP_MILLI) * CPU_STEP_MILLI });
    requests.raise('ratio', { memory: leastBeside(requests.sums(), billing.ratio).memory });
  }

  const adjust = (container: Container): Container => withStorage(requests.applyTo(container, bursts), isDaemon);
  const adjusted = { ...spec, containers: spec.containers.map(adjust) };
  if (spec.initContainers)
    adjusted.initContainers = spec.initContainers.map((each) => (isSidecar(each) ? adjust(each) : each));
  rejection ??= findExcess(adjusted, computeClass, billing);
  return { spec: adjusted, adjustments: requests.adjustments, rejection };
}

function prefersSpot({ affinity }: PodSpec): boolean {
  const preferences = affinity?.nodeAffinity?.preferredDuringSchedulingIgnoredDuringExecution ?? [];
  return preferences.some(({ preference }) =>
    preference.matchExpressions?.some(({ key, operator }) => key === LABEL.spot && operator === 'In'),
  );
}

/** The nodes of a class, and Spot nodes, have a taint. GKE lets the pods that ask for them, and DaemonSets, past it. */
function withPlacement(spec: PodSpec, { name, billing }: AutopilotClass, isDaemon: boolean): PodSpec {
  const isClassed = name !== GENERAL_PURPOSE;
  const tolerated = [
    ...(isClassed || isDaemon ? [LABEL.computeClass] : []),
    ...(isDaemon || selectsSpot(spec) || prefersSpot(spec) ? [LABEL.spot] : []),
    ...(billing?.family === 'n4a' ? [LABEL.arch] : []),
  ].map((key): Toleration => ({ key, operator: 'Exists', effect: 'NoSchedule' }));
  const { tolerations = [] } = spec;
  const missing = tolerated.filter(({ key }) => !tolerations.some((each) => each.key === key && !each.value));
  return {
    ...spec,
    ...(missing.length > 0 && { tolerations: [...tolerations, ...missing] }),
    ...(!billing && !isDaemon && { nodeSelector: { [LABEL.computeClass]: name, ...spec.nodeSelector } }),
  };
}

/** Null if Autopilot does not manage such a pod. Admitting the result again changes nothing. */
export function admitToAutopilot(spec: PodSpec, context: AutopilotContext): Admitted | null {
  const computeClass = (context.ownClass && podFamilyClass(context.ownClass)) ?? autopilotClassOf(spec, context.mode);
  if (!computeClass) return null;
  const { name, billing } = computeClass;
  const sized = billing ? adjustResources(spec, name, billing, context) : { spec, adjustments: [], rejection: null };
  return { ...sized, computeClass, spec: withPlacement(sized.spec, computeClass, context.isDaemon) };
}

/** Only that for anti-affinity is known to be GKE's own wording. */
export function rejectionMessage({ rule, resource, requested, bound }: Rejection, workload: string): string {
  const [asked, allowed] = [requested, bound].map((amount) => formatAmount(resource, amount));
  const subject = `workload '${workload}' ${resource} requests '${asked}'`;
  return rule === 'antiAffinity'
    ? `${subject} is lower than the Autopilot minimum required of '${allowed}' for using pod anti affinity.`
    : `${subject} is higher than the Autopilot maximum of '${allowed}'.`;
}
