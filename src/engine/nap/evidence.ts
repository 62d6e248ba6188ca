import type { Priority } from '../../kube/objects/compute-class';
import type { Labels } from '../../kube/selectors';
import type { Taint } from '../../kube/taints';
import type { NodeFix, PendingPods } from '../ca-gke/evidence';
import type { Breach } from '../ca/limits';
import type { Skip } from '../ca/scale-up';
import type { Misfit } from '../scheduler/misfit';

/** Why a pod's requirements are invalid, regardless of machine type. */
export type InvalidRequirement =
  /** `value` is null unless the pod asks for exactly one. */
  | { code: 'separation'; key: string; value: string | null }
  | { code: 'unknownFamily'; family: string }
  | { code: 'unknownMachine'; machineType: string }
  /** The machine type is of `ownFamily`, but only `family` is tried. */
  | { code: 'machineFamily'; machineType: string; ownFamily: string; family: string }
  | { code: 'unknownArch'; arch: string }
  | { code: 'archFamily'; arch: string; family: string }
  | { code: 'diskFamily'; disk: string; family: string }
  | { code: 'labelValue'; key: string; value: string }
  | { code: 'computeClass'; name: string }
  | { code: 'unknownGpu'; gpu: string }
  /** `gpu` is null if the pod would take any type. */
  | { code: 'noGpuLimit'; gpu: string | null; suggested: string }
  | { code: 'tooManyGpus'; gpu: string; count: number }
  | { code: 'gpuCores'; gpu: string; cores: number }
  | { code: 'gpuFamily'; gpu: string; family: string };

/** Why a priority of a ComputeClass gave no node. */
export type PassCause =
  | { code: 'skip'; skip: Skip }
  | { code: 'misfit'; misfit: Misfit }
  | { code: 'invalid'; invalid: InvalidRequirement }
  | { code: 'noPool' };

export interface PassedPriority {
  /** In the class's list, from 0. */
  index: number;
  rule: Priority;
  cause: PassCause;
}

/** Where a pool stands in its ComputeClass. */
export interface ClassStanding {
  name: string;
  /** Null if it matches none. It then grows only under `ScaleUpAnyway`. */
  priority: { index: number; rule: Priority } | null;
  priorities: number;
  grows: boolean;
  isFirst: boolean;
  migrates: boolean;
}

export interface ClassChoice extends ClassStanding {
  passed: PassedPriority[];
}

export interface ClassRefusal {
  code: 'classPriorities';
  name: string;
  passed: PassedPriority[];
  createsPools: boolean;
  anyway: boolean;
  anywayHelps: boolean;
  /** Of a pool that it tried to create, if there was any. */
  zone: string | null;
}

/** Why no pool is created. `machineType` is the one that came closest. */
export type NapRefusal =
  | InvalidRequirement
  | ClassRefusal
  | { code: 'tooManyGroups'; limit: number }
  | {
      code: 'limit';
      zone: string;
      machineType: string;
      breaches: Breach[];
      smaller: TooSmall | null;
    }
  | { code: 'backoff'; zone: string; until: number; isQuota?: boolean }
  | { code: 'misfit'; zone: string; machineType: string; misfit: Misfit; unheeded: Unheeded | null };

/** A selector for which no pool is tried: Spot without a toleration of `key`, or one of several families. */
export type Unheeded = { code: 'spot'; key: string } | { code: 'families' };

/** A machine that the limits allow, with enough capacity but too little allocatable. */
export interface TooSmall {
  machineType: string;
  misfit: Misfit;
}

export interface NapRefused {
  kind: 'nap.refused';
  pending: PendingPods;
  refusal: NapRefusal;
  fix: NodeFix | null;
}

export interface NewPool {
  spot: boolean;
  gpu: { type: string; count: number } | null;
  labels: Labels;
  taints: readonly Taint[];
  existsAt: number;
}

export interface PoolDeleted {
  kind: 'nap.poolDeleted';
  pool: string;
  machineType: string;
}
