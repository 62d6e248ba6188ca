import type { Duration } from '../kube/duration';
import type { Kind, Manifest } from '../kube/kinds';
import type { MergePatch } from '../kube/schema/merge-patch';
import type { TaintEffect } from '../kube/taints';
import type { AppSpec, Load } from './app-spec';
import type { ClusterSettings, PoolSpec } from './cluster-spec';

/** Exactly one of the two. */
export interface NodeTarget {
  pool?: string;
  node?: string;
}

/** `name` may be qualified (`shop/web`) in place of `namespace`. */
export interface ObjectTarget<K extends string = Kind> {
  kind: K;
  name: string;
  namespace?: string;
}

/** Everything that can be done to a run, by its key in the timeline. A fault with no `for` lasts. */
export interface Changes {
  /** Blends into `to` during `over`. With `for`, the earlier load returns after being replaced for that long. */
  load: { app: string; to: Load; over?: Duration; for?: Duration };
  scale: { app: string; replicas: number };
  /** Merges into the app's behaviour. */
  app: { name: string } & MergePatch<AppSpec>;
  /** Creates the pool or merges into it; `nodes` resizes. */
  pool: { name: string } & MergePatch<Omit<PoolSpec, 'name'>>;
  cluster: MergePatch<Omit<ClusterSettings, 'systemPods'>>;
  /** `effect` defaults to NoSchedule; with `remove`, to every effect. */
  taint: NodeTarget & { key: string; value?: string; effect?: TaintEffect; remove?: boolean };
  label: NodeTarget & { key: string; value?: string; remove?: boolean };
  /** On one node or one pod. */
  annotate: { node?: string; pod?: string; key: string; value?: string; remove?: boolean };
  apply: Manifest;
  patch: ObjectTarget & { patch: Record<string, unknown> };
  delete: ObjectTarget<Kind | 'NodePool' | 'Node'>;
  restart: { app: string };
  cordon: NodeTarget;
  uncordon: NodeTarget;
  drain: NodeTarget;
  /** One pod by name, or the oldest `pods` (default 1) of an app. */
  killPod: { pod?: string; app?: string; pods?: number };
  /** One node by name, or the oldest `nodes` (default 1) of a pool. */
  failNode: NodeTarget & { nodes?: number };
  /** Spot preemption, with the same targets as `failNode`. */
  reclaim: NodeTarget & { nodes?: number };
  loseZone: { zone: string; for?: Duration };
  /** With neither `pool` nor `zone`, everywhere. */
  stockout: { pool?: string; zone?: string; for?: Duration };
  metricsOutage: { for?: Duration };
  stallVpa: { for?: Duration };
  /** Ends every fault of that kind. For `stallVpa` this is the control plane's restart. */
  recover: { fault: FaultKind };
}

export type FaultKind = 'loseZone' | 'stockout' | 'metricsOutage' | 'stallVpa';
export type ChangeKind = keyof Changes;

/** One key of `Changes`, such as `{ scale: { app: 'web', replicas: 3 } }`. */
export type Change = { [K in ChangeKind]: Pick<Changes, K> }[ChangeKind];

/**
 * `at` is in whole seconds. `by: 'user'` marks what was done during a run, as against written beforehand, and
 * `imported` an applied object that the real cluster has too.
 */
export type Action = Change & { at: number; by?: 'user'; imported?: true };

export type TaggedChange = { [K in ChangeKind]: { kind: K; body: Changes[K] } }[ChangeKind];

/** The same change in a form that a `switch` can narrow. */
export function tagChange(change: Change): TaggedChange {
  const [kind, body] = Object.entries(change).find(([key]) => key !== 'at' && key !== 'by' && key !== 'imported') ?? [];
  return { kind, body } as TaggedChange;
}

/** The apps that an action has scaled by `time`. A count that an autoscaler left behind is nobody's choice. */
export const appsScaledBy = (timeline: readonly Action[], time: number): Set<string> =>
  new Set(timeline.flatMap((action) => ('scale' in action && action.at <= time ? action.scale.app : [])));

/** Acting starts a new future: what the user did later is dropped, and what the scenario scripts stays. */
export function withUserActions(timeline: readonly Action[], changes: Change[], time: number): Action[] {
  return [
    ...timeline.filter(({ at }) => at <= time),
    ...changes.map((change): Action => ({ at: time, ...change, by: 'user' })),
    ...timeline.filter(({ at, by }) => at > time && by !== 'user'),
  ];
}
