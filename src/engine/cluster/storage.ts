import type { VolumeScope } from '../../gke/storage-classes';
import type { Mount } from '../../kube/claims';
import type { NodeSelectorTerm } from '../../kube/objects/placement';
import type { ClaimSpec, RetentionPolicy } from '../../kube/objects/storage';
import type { Quantity } from '../../kube/quantity';
import type { Labels } from '../../kube/selectors';
import { randomStream, type RandomStream } from '../base/random';
import type { Pod } from './world';

/** A PersistentVolume, whether a manifest gave it or a class made it. */
export interface Volume {
  readonly name: string;
  readonly createdAt: number;
  readonly capacity: Quantity;
  readonly scope: VolumeScope;
  readonly diskType: string | null;
  /** Its claim or class was not given, so it is not known to be a disk. */
  readonly isAssumed: boolean;
  /** The nodes that can use it; null for all. */
  readonly terms: NodeSelectorTerm[] | null;
}

export interface Claim {
  readonly name: string;
  readonly namespace: string;
  readonly createdAt: number;
  labels: Labels | undefined;
  spec: ClaimSpec;
  /** `assumed` if a pod names it and no manifest gives it. */
  source: 'manifest' | 'template' | 'ephemeral' | 'assumed';
  /** The StatefulSet's pod that it was made for. */
  owner: { app: string; ordinal: number; retention: RetentionPolicy | undefined } | null;
  /** As the manifests were when it was made. */
  readonly hasManyPods: boolean;
  volume: Volume | null;
  /** Its pods that have a node. */
  readonly users: Set<Pod>;
  /** It stays until it has no users. */
  isDeleted: boolean;
}

/** Why a pod's disk cannot be attached to its node. */
export type AttachFailure = { claim: string; volume: string } & (
  | { cause: 'inUse'; holder: string; holderNode: string }
  | { cause: 'diskType'; diskType: string; machineType: string }
);

export interface Storage {
  /** By qualified name. */
  readonly claims: Map<string, Claim>;
  /** Claims that were deleted, and so are not assumed to be there. */
  readonly deletedClaims: Set<string>;
  /** The volumes given by manifests that are or were bound, each with its claim. */
  readonly takenVolumes: Map<string, string>;
  /** Of every pod that has claims. */
  readonly mounts: Map<Pod, readonly Mount[]>;
  /** Pods that have a node, and cannot start. */
  readonly unattached: Map<Pod, AttachFailure>;
  readonly draws: RandomStream;
  /** A pod with claims has gone since the last pass. */
  isStale: boolean;
  seenConfigRevision: number;
}

export const createStorage = (seed: number): Storage => ({
  claims: new Map(),
  deletedClaims: new Set(),
  takenVolumes: new Map(),
  mounts: new Map(),
  unattached: new Map(),
  draws: randomStream(seed, 'volumes'),
  isStale: false,
  seenConfigRevision: -1,
});
