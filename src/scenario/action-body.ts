import { KIND_NAMES, MANIFEST_SCHEMAS } from '../kube/kinds';
import { nameField, qualifiedNameField, shortNameField } from '../kube/schema/fields';
import type { MergePatch } from '../kube/schema/merge-patch';
import { fieldsAt } from '../kube/schema/plain-data';
import { broken, REQUIRED, within, type Checked, type Path } from '../kube/schema/problem';
import { checkAgainst, checkPatchAgainst } from '../kube/schema/prune';
import { exactlyOne, ruled } from '../kube/schema/rules';
import { z } from '../kube/schema/zod';
import { DEFAULT_NAMESPACE } from '../kube/well-known';

/** How the fields of one kind of action are checked. */
export interface Body<T = unknown> {
  /** The paths of manifest fields that matter but are not simulated are added to `named`. */
  check(raw: unknown, named: Path[]): Checked<T>;
  /** For the published JSON Schema. */
  schema?: z.ZodType;
  isPatch?: boolean;
}

export const by = <T>(schema: z.ZodType<T>): Body<T> => ({ schema, check: (raw) => checkAgainst(schema, raw) });

export function mergePatch<T>(schema: z.ZodType<T>): Body<MergePatch<T>> {
  return { schema, isPatch: true, check: (raw) => checkPatchAgainst(schema, raw) as Checked<MergePatch<T>> };
}

/** A merge patch, which must say by `name` what it is for. */
export function namedPatch<T>(schema: z.ZodType<T>): Body<{ name: string } & MergePatch<Omit<T, 'name'>>> {
  const check = (raw: unknown): Checked<never> => {
    const result = checkPatchAgainst(schema, raw);
    if (result.ok && !result.value.name) return { ok: false, problems: [{ ...REQUIRED, path: ['name'] }] };
    return result as Checked<never>;
  };
  return { schema, isPatch: true, check };
}

const nodeTarget = z.strictObject({ pool: shortNameField, node: nameField }).partial();

/** Exactly one of the two. */
export type NodeTarget = z.infer<typeof nodeTarget>;

/** The action names one node or all those of a pool, beside these fields. */
export function onNodes<Fields extends z.ZodRawShape>(
  fields: Fields,
): Body<z.infer<z.ZodObject<typeof nodeTarget.shape & Fields>>> & { changesNodes: true } {
  const schema = ruled(z.strictObject({ ...nodeTarget.shape, ...fields }), (target, report) =>
    exactlyOne(target as NodeTarget, ['pool', 'node'], report),
  );
  return { ...by(schema), changesNodes: true };
}

/** `name` may be qualified (`shop/web`) in place of `namespace`. */
export const objectName = { name: qualifiedNameField, namespace: shortNameField.optional() };
export const patchTarget = z.strictObject({ kind: z.enum(KIND_NAMES), ...objectName, patch: z.unknown() });

export type ObjectTarget = Omit<z.infer<typeof patchTarget>, 'patch'>;

export function checkPatch(raw: unknown, named: Path[]): Checked<ObjectTarget & { patch: Record<string, unknown> }> {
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
}
