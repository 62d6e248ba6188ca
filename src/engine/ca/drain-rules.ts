import { labelValue } from '../../kube/selectors';
import { ANNOTATION, SYSTEM_NAMESPACE } from '../../kube/well-known';
import { noObjects } from '../base/v8-shapes';
import type { Budget, PlaceablePod, PodShape } from '../cluster/placement';
import type { BudgetLedger } from './budgets';
import type { Deadlines } from './deadlines';
import type { CaHost } from './host';
import type { CaOptions } from './options';
import { isDaemon, isLongTerminating, isMirror, isNodeBound } from './pod-traits';

export type BlockReason =
  | 'ControllerNotFound'
  | 'MinReplicasReached'
  | 'NotReplicated'
  | 'UnmovableKubeSystemPod'
  | 'NotSafeToEvictAnnotation'
  | 'LocalStorageRequested'
  | 'NotEnoughPdb';

export interface Blocker {
  reason: BlockReason;
  pod: PlaceablePod;
  budget: Budget | undefined;
}

type DrainStatus = 'ignored' | 'awaited' | 'movable' | 'movableWithinBudget' | BlockReason;

/** What the rules have found so far, for a plan that checks many nodes. */
export interface KnownStatuses {
  byShape: Map<PodShape, DrainStatus>;
  /** Some pod has to be waited for. */
  hasAwaited: boolean;
}

export interface DrainContext {
  host: Pick<CaHost, 'ownerReplicas'>;
  options: CaOptions;
  clock: Deadlines;
  budgets: BudgetLedger;
  known?: KnownStatuses;
}

interface DrainRule {
  outcome: DrainStatus;
  applies: (pod: PlaceablePod, context: DrainContext) => boolean;
}

const REPLICATED_KINDS = new Set(['ReplicaSet', 'ReplicationController', 'StatefulSet', 'Job']);

const isReplicated = ({ owner }: PodShape): boolean => owner !== null && REPLICATED_KINDS.has(owner.kind);
const safeToEvict = ({ annotations }: PodShape): string | undefined => annotations[ANNOTATION.safeToEvict];

/** The volumes whose data would be lost, unless the pod's annotation waives them. */
export function localVolumesOf({ spec, annotations }: PodShape): string[] {
  if (!spec.volumes) return [];
  const waived = labelValue(annotations, ANNOTATION.safeToEvictVolumes)?.split(',') ?? [];
  return spec.volumes
    .filter(
      ({ name, hostPath, emptyDir }) =>
        (hostPath || (emptyDir && emptyDir.medium !== 'Memory')) && !waived.includes(name),
    )
    .map(({ name }) => name);
}

/** When a kube-system pod stops blocking its node. Null if its age does not matter. */
export const systemPodBlocksUntil = (pod: PlaceablePod, options: CaOptions): number | null =>
  options.caSystemPodsBlock === 'while-young' ? pod.createdAt + options.caSystemPodBlockSeconds : null;

const isUnbudgetedSystemPod = ({ shape }: PlaceablePod, { options, budgets }: DrainContext): boolean =>
  shape.namespace === SYSTEM_NAMESPACE && options.caSystemPodsBlock !== 'never' && budgets.covering(shape).length === 0;

const isOldSystemPod = (pod: PlaceablePod, context: DrainContext): boolean =>
  isUnbudgetedSystemPod(pod, context) && context.clock.reached(systemPodBlocksUntil(pod, context.options) ?? Infinity);

const isOrphan = (pod: PlaceablePod, { host }: DrainContext): boolean =>
  (isReplicated(pod.shape) || isDaemon(pod.shape)) && host.ownerReplicas(pod) === null;

const hasTooFewSiblings = (pod: PlaceablePod, { host, options }: DrainContext): boolean =>
  options.caMinReplicas > 0 &&
  ['ReplicaSet', 'ReplicationController'].includes(pod.shape.owner?.kind ?? '') &&
  (host.ownerReplicas(pod) ?? 0) < options.caMinReplicas;

// First match wins, and a pod that matches none is movable if its budgets allow.
// safe-to-evict outranks a spent budget only in planning: the eviction itself is still refused.
const DRAIN_RULES: readonly DrainRule[] = [
  { outcome: 'ignored', applies: (pod, { clock }) => isMirror(pod.shape) || isLongTerminating(pod, clock) },
  { outcome: 'ControllerNotFound', applies: isOrphan },
  { outcome: 'MinReplicasReached', applies: hasTooFewSiblings },
  { outcome: 'ignored', applies: ({ shape }) => isDaemon(shape) },
  { outcome: 'movable', applies: ({ shape }) => safeToEvict(shape) === 'true' },
  {
    outcome: 'awaited',
    applies: ({ shape }, { options }) => options.caAwaitsCompletion && safeToEvict(shape) === 'on-completion',
  },
  {
    outcome: 'NotReplicated',
    applies: ({ shape }, { options }) => (options.caCustomControllersBlock ? !isReplicated(shape) : !shape.owner),
  },
  { outcome: 'movable', applies: isOldSystemPod },
  { outcome: 'UnmovableKubeSystemPod', applies: isUnbudgetedSystemPod },
  { outcome: 'NotSafeToEvictAnnotation', applies: ({ shape }) => safeToEvict(shape) === 'false' },
  {
    outcome: 'LocalStorageRequested',
    applies: ({ shape }, { options }) => options.caLocalStorageBlocks && localVolumesOf(shape).length > 0,
  },
];

const applyRules = (pod: PlaceablePod, context: DrainContext): DrainStatus =>
  DRAIN_RULES.find(({ applies }) => applies(pod, context))?.outcome ?? 'movableWithinBudget';

/** The rules treat all pods of a shape alike, unless they are terminating or in kube-system, where age matters. */
const standsForItsShape = ({ shape, deletedAt }: PlaceablePod): boolean =>
  deletedAt === null && (shape.namespace !== SYSTEM_NAMESPACE || isNodeBound(shape));

function outcomeFor(pod: PlaceablePod, context: DrainContext): DrainStatus {
  const { shape, deletedAt } = pod;
  const known = deletedAt === null ? context.known?.byShape.get(shape) : undefined;
  if (known) return known;
  const outcome = applyRules(pod, context);
  if (context.known && outcome === 'awaited') context.known.hasAwaited = true;
  if (standsForItsShape(pod)) context.known?.byShape.set(shape, outcome);
  return outcome;
}

const needsNoPlace = (outcome: DrainStatus): outcome is 'ignored' | 'awaited' =>
  outcome === 'ignored' || outcome === 'awaited';

/** A pod that is never evicted, and whose node stays until it has finished. */
export const findAwaitedPod = (pods: readonly PlaceablePod[], context: DrainContext): PlaceablePod | null =>
  pods.findLast((pod) => outcomeFor(pod, context) === 'awaited') ?? null;

/** From the end, as a node's first pods are its DaemonSets'. */
export function hasNothingToMove(pods: readonly PlaceablePod[], context: DrainContext): boolean {
  for (let index = pods.length - 1, pod; index >= 0 && (pod = pods[index]); index--)
    if (!needsNoPlace(outcomeFor(pod, context))) return false;
  return true;
}

/** The pods that need a new place, or the first one that forbids the drain. */
export function findPodsToMove(pods: readonly PlaceablePod[], context: DrainContext): PlaceablePod[] | Blocker {
  const movable = noObjects<PlaceablePod>();
  let lastMovable: PodShape | null = null;
  for (const pod of pods) {
    if (pod.shape === lastMovable && pod.deletedAt === null) {
      movable.push(pod);
      continue;
    }
    let outcome = outcomeFor(pod, context);
    if (needsNoPlace(outcome)) continue;
    if (outcome === 'movableWithinBudget')
      outcome = context.budgets.exhaustedFor(pod.shape) ? 'NotEnoughPdb' : 'movable';
    if (outcome !== 'movable') return { reason: outcome, pod, budget: context.budgets.exhaustedFor(pod.shape) };
    movable.push(pod);
    if (standsForItsShape(pod)) lastMovable = pod.shape;
  }
  return movable;
}
