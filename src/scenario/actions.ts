import { MACHINE_FAMILIES } from '../gke/machines';
import { KIND_NAMES } from '../kube/kinds';
import { SIMULATED_ANNOTATIONS } from '../kube/objects/metadata';
import {
  appNameField as app,
  labelKeyField,
  labelValueField,
  nameField,
  oneOf,
  periodField,
  positiveField,
  replicasField,
  shortNameField,
  switchField,
  unquoted,
  wholeSecondsField,
} from '../kube/schema/fields';
import { exactlyOne, ruled } from '../kube/schema/rules';
import { z } from '../kube/schema/zod';
import { TAINT_EFFECTS } from '../kube/taints';
import { appSpecSchema, backendSpecSchema, loadField } from './app-spec';
import { clusterSettingsSchema, poolSpecSchema } from './cluster-spec';
import { admitLeniently } from './manifest/admit';

import { by, checkPatch, mergePatch, namedPatch, objectName, onNodes, patchTarget, type Body } from './action-body';

interface ActionEntry extends Body {
  /** A setting is a change by the cluster's owner. Events and faults are not, so they cannot solve a challenge. */
  role: 'setting' | 'event' | 'fault';
  /** A challenge that locks its pools forbids it. */
  changesNodes?: true;
}

const keyed = { key: labelKeyField, value: unquoted(labelValueField).optional(), remove: switchField.optional() };
const lasting = { for: periodField.optional() };

const annotate = ruled(
  z.strictObject({ node: nameField.optional(), pod: app.optional(), ...keyed, value: unquoted(z.string()).optional() }),
  (change, report) => exactlyOne(change, ['node', 'pod'], report),
  // Any annotation may be set, but only the values of simulated ones are kept: the others could be secret.
).overwrite(({ value, ...change }) =>
  value !== undefined && SIMULATED_ANNOTATIONS.includes(change.key) ? { ...change, value } : change,
);

/** A fault with no `for` lasts until `recover` ends it. */
const FAULTS = {
  /** Takes a zone down. Its nodes fail, and none can be made there. */
  loseZone: { role: 'fault', ...by(z.strictObject({ zone: shortNameField, ...lasting })) },
  /** Makes new nodes fail everywhere, or where each given field matches. With `quota: true` it is a quota error. */
  stockout: {
    role: 'fault',
    ...by(
      z
        .strictObject({
          pool: shortNameField,
          zone: shortNameField,
          machineFamily: oneOf(MACHINE_FAMILIES),
          spot: switchField,
          /** The project's quota is used up, rather than the cloud's stock. */
          quota: switchField,
          ...lasting,
        })
        .partial(),
    ),
  },
  /** Stops the metrics pipeline. */
  metricsOutage: { role: 'fault', ...by(z.strictObject(lasting)) },
  /** Stops every VPA, and sets `RecommendationProvided=False`. */
  stallVpa: { role: 'fault', ...by(z.strictObject(lasting)) },
} as const;

export type FaultKind = keyof typeof FAULTS;
export const FAULT_KINDS = Object.keys(FAULTS) as FaultKind[];

const TABLE = {
  /**
   * Blends into `to`, a number or a shape, during `over`, or else at once. With `for`, the earlier load returns after
   * that long.
   */
  load: {
    role: 'event',
    ...by(z.strictObject({ app, to: loadField, over: wholeSecondsField.optional(), ...lasting })),
  },
  /** As `kubectl scale`. */
  scale: { role: 'setting', ...by(z.strictObject({ app, replicas: replicasField })) },
  /** Merges into the app's entry. */
  app: { role: 'event', ...namedPatch(z.strictObject({ name: app, ...appSpecSchema.shape })) },
  /** Creates the backend or merges into it. */
  backend: { role: 'event', ...namedPatch(z.strictObject({ name: app, ...backendSpecSchema.shape })) },
  /** Creates the pool or merges into it; `nodes` resizes. */
  pool: { role: 'setting', changesNodes: true, ...namedPatch(poolSpecSchema) },
  /** Merges into the cluster's settings. */
  cluster: { role: 'setting', ...mergePatch(clusterSettingsSchema.omit({ systemPods: true, mode: true })) },
  /**
   * On a pool or a node. `remove: true` takes it off. `effect` is `NoSchedule` by default, and on removal every effect.
   */
  taint: { role: 'setting', ...onNodes({ ...keyed, effect: z.enum(TAINT_EFFECTS).optional() }) },
  /** On a pool or a node. */
  label: { role: 'setting', ...onNodes(keyed) },
  /** On a node or a pod. The value is kept only for simulated annotations. */
  annotate: { role: 'setting', ...by(annotate) },
  /** Creates or replaces a whole manifest. Without `spec.replicas`, a workload keeps its count. */
  apply: { role: 'setting', check: admitLeniently },
  /** Merges into a manifest. `name` may be `shop/web`, or come with `namespace`. */
  patch: { role: 'setting', schema: patchTarget, check: checkPatch },
  /** Deletes a manifest, a pod, a `Node`, a `NodePool` or a `Backend`. */
  delete: {
    role: 'setting',
    ...by(z.strictObject({ kind: z.enum([...KIND_NAMES, 'NodePool', 'Node', 'Backend']), ...objectName })),
  },
  /** As `kubectl rollout restart`. */
  restart: { role: 'setting', ...by(z.strictObject({ app })) },
  /** As `kubectl rollout undo`. */
  rollback: { role: 'setting', ...by(z.strictObject({ app, revision: positiveField.optional() })) },
  /** On a node, or on all of a pool. */
  cordon: { role: 'setting', ...onNodes({}) },
  /** On a node, or on all of a pool. */
  uncordon: { role: 'setting', ...onNodes({}) },
  /** On a node, or on all of a pool. */
  drain: { role: 'setting', ...onNodes({}) },
  /** Replaces a pool's nodes by its `upgradeSettings`. With no pool, those of every pool, in turn. */
  upgrade: { role: 'setting', changesNodes: true, ...by(z.strictObject({ pool: shortNameField.optional() })) },
  /** Kills one pod by name, or the oldest `pods` (by default 1) of an app. */
  killPod: {
    role: 'event',
    ...by(
      ruled(z.strictObject({ pod: app, app, pods: positiveField }).partial(), (change, report) =>
        exactlyOne(change, ['pod', 'app'], report),
      ),
    ),
  },
  /** Fails one node by name, or the oldest `nodes` (by default 1) of a pool. */
  failNode: { role: 'event', ...onNodes({ nodes: positiveField.optional() }) },
  /** Spot preemption, with the same targets as `failNode`. */
  reclaim: { role: 'event', ...onNodes({ nodes: positiveField.optional() }) },
  ...FAULTS,
  /**
   * Ends every fault of one kind: `loseZone`, `stockout`, `metricsOutage` or `stallVpa`. A fault without `for` lasts
   * until then.
   */
  recover: { role: 'fault', ...by(z.strictObject({ fault: z.enum(FAULT_KINDS) })) },
} as const satisfies Record<string, ActionEntry>;

export type ChangeKind = keyof typeof TABLE;
export type Changes = { [K in ChangeKind]: (typeof TABLE)[K] extends Body<infer T> ? T : never };

/** Everything that can be done to a run, by its key in the timeline. */
export const ACTIONS: Record<ChangeKind, ActionEntry> = TABLE;

export const CHANGE_KINDS = Object.keys(TABLE) as ChangeKind[];

/** One key of `Changes`, such as `{ scale: { app: 'web', replicas: 3 } }`. */
export type Change = { [K in ChangeKind]: Pick<Changes, K> }[ChangeKind];

/**
 * `at` is in whole seconds. `by: 'user'` marks an action taken during a run instead of scripted. `imported` marks an
 * applied object that the real cluster has too.
 */
export type Action = Change & { at: number; by?: 'user'; imported?: true };

export type TaggedChange = { [K in ChangeKind]: { kind: K; body: Changes[K] } }[ChangeKind];

/** The same change in a form that a `switch` can narrow. */
export function tagChange(change: Change): TaggedChange {
  const [kind, body] = Object.entries(change).find(([key]) => key !== 'at' && key !== 'by' && key !== 'imported') ?? [];
  return { kind, body } as TaggedChange;
}

/** The apps that an action has scaled by `time`. Counts set by an autoscaler are not included. */
export const appsScaledBy = (timeline: readonly Action[], time: number): Set<string> =>
  new Set(timeline.flatMap((action) => ('scale' in action && action.at <= time ? action.scale.app : [])));
