import { KIND_NAMES, MANIFEST_SCHEMAS } from '../kube/kinds';
import { SIMULATED_ANNOTATIONS } from '../kube/objects/metadata';
import {
  appNameField as app,
  labelKeyField,
  labelValueField,
  nameField,
  periodField,
  positiveField,
  qualifiedNameField,
  replicasField,
  shortNameField,
  switchField,
  unquoted,
  wholeSecondsField,
} from '../kube/schema/fields';
import { fieldsAt, isFields } from '../kube/schema/plain-data';
import { broken, malformed, REQUIRED, unknownField, within, type Checked, type Path } from '../kube/schema/problem';
import { checkAgainst, checkPatchAgainst } from '../kube/schema/prune';
import { exactlyOne, ruled, type Report } from '../kube/schema/rules';
import { z } from '../kube/schema/zod';
import { TAINT_EFFECTS } from '../kube/taints';
import { DEFAULT_NAMESPACE } from '../kube/well-known';
import type { Change, ChangeKind, Changes } from './actions';
import { appSpecSchema, loadField } from './app-spec';
import { clusterSettingsSchema, poolSpecSchema } from './cluster-spec';
import { admitLeniently } from './manifest/admit';

/** The paths of manifest fields that matter but are not simulated are added to `named`. */
interface Check<T> {
  (raw: unknown, named: Path[]): Checked<T>;
  /** For the published JSON Schema. */
  schema?: z.ZodType;
  isPatch?: boolean;
}

const by = <T>(schema: z.ZodType<T>): Check<T> =>
  Object.assign((raw: unknown) => checkAgainst(schema, raw), { schema });

const nodeTarget = { pool: shortNameField.optional(), node: nameField.optional() };
const poolOrNode = (target: { pool?: string; node?: string }, report: Report): void =>
  exactlyOne(target, ['pool', 'node'], report);
const nodes = by(ruled(z.strictObject(nodeTarget), poolOrNode));
const someNodes = by(ruled(z.strictObject({ ...nodeTarget, nodes: positiveField.optional() }), poolOrNode));

const keyed = { key: labelKeyField, value: unquoted(labelValueField).optional(), remove: switchField.optional() };
const lasting = { for: periodField.optional() };
const objectName = { name: qualifiedNameField, namespace: shortNameField.optional() };
const patchTarget = z.strictObject({ kind: z.enum(KIND_NAMES), ...objectName, patch: z.unknown() });

/** A merge patch, which must say by `name` what it is for. */
function namedPatch<T>(schema: z.ZodType): Check<T> {
  const check: Check<T> = (raw) => {
    const result = checkPatchAgainst(schema, raw);
    if (result.ok && !result.value.name) return { ok: false, problems: [{ ...REQUIRED, path: ['name'] }] };
    return result as Checked<T>;
  };
  return Object.assign(check, { schema, isPatch: true });
}

const checkPatch: Check<Changes['patch']> = (raw, named) => {
  const target = checkAgainst(patchTarget, raw);
  if (!target.ok) return target;
  const inPatch: Path[] = [];
  const patch = checkPatchAgainst(MANIFEST_SCHEMAS[target.value.kind], target.value.patch, inPatch);
  if (!patch.ok) return { ok: false, problems: within(['patch'], patch.problems) };
  const [name, namespace = target.value.namespace ?? DEFAULT_NAMESPACE] = target.value.name.split('/').toReversed();
  const metadata = { name, namespace, ...fieldsAt(patch.value, 'metadata') };
  if (metadata.name !== name || metadata.namespace !== namespace) {
    return { ok: false, problems: [{ ...broken('cannotRename'), path: ['patch', 'metadata'] }] };
  }
  for (const path of inPatch) named.push(['patch', ...path]);
  return { ok: true, value: { ...target.value, patch: patch.value } };
};

const annotate = ruled(
  z.strictObject({ node: nameField.optional(), pod: app.optional(), ...keyed, value: unquoted(z.string()).optional() }),
  (change, report) => exactlyOne(change, ['node', 'pod'], report),
  // Any annotation may be set, but only the values of simulated ones are kept: the others could be secret.
).overwrite(({ value, ...change }) =>
  value !== undefined && SIMULATED_ANNOTATIONS.includes(change.key) ? { ...change, value } : change,
);

const clusterChange = clusterSettingsSchema.omit({ systemPods: true });

const CHECKS: { [K in ChangeKind]: Check<Changes[K]> } = {
  load: by(z.strictObject({ app, to: loadField, over: wholeSecondsField.optional(), ...lasting })),
  scale: by(z.strictObject({ app, replicas: replicasField })),
  app: namedPatch(z.strictObject({ name: app, ...appSpecSchema.shape })),
  pool: namedPatch(poolSpecSchema),
  cluster: Object.assign((raw: unknown) => checkPatchAgainst(clusterChange, raw), {
    schema: clusterChange,
    isPatch: true,
  }),
  taint: by(ruled(z.strictObject({ ...nodeTarget, ...keyed, effect: z.enum(TAINT_EFFECTS).optional() }), poolOrNode)),
  label: by(ruled(z.strictObject({ ...nodeTarget, ...keyed }), poolOrNode)),
  annotate: by(annotate),
  apply: admitLeniently,
  patch: Object.assign(checkPatch, { schema: patchTarget }),
  delete: by(z.strictObject({ kind: z.enum([...KIND_NAMES, 'NodePool', 'Node']), ...objectName })),
  restart: by(z.strictObject({ app })),
  cordon: nodes,
  uncordon: nodes,
  drain: nodes,
  killPod: by(
    ruled(z.strictObject({ pod: app, app, pods: positiveField }).partial(), (change, report) =>
      exactlyOne(change, ['pod', 'app'], report),
    ),
  ),
  failNode: someNodes,
  reclaim: someNodes,
  loseZone: by(z.strictObject({ zone: shortNameField, ...lasting })),
  stockout: by(z.strictObject({ pool: shortNameField.optional(), zone: shortNameField.optional(), ...lasting })),
  metricsOutage: by(z.strictObject(lasting)),
  stallVpa: by(z.strictObject(lasting)),
  recover: by(z.strictObject({ fault: z.enum(['loseZone', 'stockout', 'metricsOutage', 'stallVpa']) })),
};

export const CHANGE_KINDS = Object.keys(CHECKS) as ChangeKind[];

export const CHANGE_SHAPES = CHANGE_KINDS.map((kind) => ({
  kind,
  schema: CHECKS[kind].schema,
  isPatch: CHECKS[kind].isPatch,
}));

const isChangeKind = (key: string): key is ChangeKind => Object.hasOwn(CHECKS, key);

export function checkChangeNaming(raw: unknown, named: Path[]): Checked<Change> {
  if (!isFields(raw)) return { ok: false, problems: [{ ...malformed(raw, 'fields'), path: [] }] };
  const isImported = raw.imported === true && raw.apply !== undefined;
  const keys = Object.keys(raw).filter((key) => raw[key] !== undefined && !(isImported && key === 'imported'));
  const unknown = keys.find((key) => !isChangeKind(key));
  if (unknown !== undefined)
    return { ok: false, problems: [{ ...unknownField(unknown, CHANGE_KINDS), path: [unknown] }] };
  const [kind, second] = keys.filter(isChangeKind);
  if (!kind) return { ok: false, problems: [{ code: 'one-needed', values: { fields: CHANGE_KINDS }, path: [] }] };
  if (second) return { ok: false, problems: [{ code: 'only-one', values: { fields: keys }, path: [second] }] };
  const inBody: Path[] = [];
  // In YAML, `metricsOutage:` with nothing after it is null.
  const body = CHECKS[kind](raw[kind] ?? {}, inBody);
  if (!body.ok) return { ok: false, problems: within([kind], body.problems) };
  for (const path of inBody) named.push([kind, ...path]);
  return { ok: true, value: { [kind]: body.value, ...(isImported && { imported: true }) } as Change };
}
