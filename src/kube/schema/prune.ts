import { problemsOf } from './issues';
import { MOST_PROBLEMS } from './limits';
import { MERGED_BY_NAME } from './merge-patch';
import { isFields } from './plain-data';
import { REQUIRED, unknownField, within, type Checked, type Path, type Problem } from './problem';
import { z } from './zod';

// A schema lists every field that is allowed, simulated or not. Pruning keeps the simulated ones, which is what keeps
// secrets out of scenarios, and finds misspelt ones.

/** Allowed and dropped. As an object's `catchall`, it allows any further field. */
export const IGNORED = z.unknown().optional();
const harmlessValues = new WeakMap<z.core.$ZodType, unknown[]>([[IGNORED, []]]);

/** Fields, separated by spaces, that have no bearing on scheduling or scaling. */
export function ignored(names: string): Record<never, never> {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, IGNORED]));
}

/** Fields that do have a bearing, but are not simulated. They are dropped and named, unless empty or `harmless`. */
export function unsimulated(names: string, ...harmless: unknown[]): Record<never, never> {
  const marker = z.unknown().optional();
  harmlessValues.set(marker, harmless);
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, marker]));
}

/** Returns what is kept of a value that has not been checked yet, or undefined for nothing. */
type Condenser = (raw: unknown, nameAsUnsimulated: () => void, isPatch: boolean) => unknown;
const condensers = new WeakMap<z.core.$ZodType, Condenser>();

/** A field of which a scenario keeps a summary. */
export function condensed<Field extends z.ZodType>(field: Field, condense: Condenser): Field {
  condensers.set(field, condense);
  return field;
}

interface Findings {
  problems: Problem[];
  unsimulated: Path[];
  /** Items of lists and maps, so far. */
  items: number;
}

interface Place {
  /** A stack that follows the walk, so a finding keeps a copy. */
  path: Path[number][];
  /** In a merge patch any field may be absent, and `null` means removal instead of absence. */
  isPatch: boolean;
  findings: Findings;
}

/** zod gathers every issue, and overflows the stack on a hundred thousand. Further items are checked one by one. */
const ITEMS_CHECKED_TOGETHER = 2000;

const isEmpty = (value: unknown): boolean => typeof value === 'object' && Object.keys(value ?? {}).length === 0;

/** Whether every field of `value` has the same value in `usual`. */
function isPartOf(value: unknown, usual: unknown): boolean {
  if (!isFields(value) || !isFields(usual)) return value === usual;
  return Object.keys(value).every((key) => isPartOf(value[key], usual[key]));
}

const leanSchemas = new WeakMap<z.core.$ZodType, z.core.$ZodType>();

function withoutDropped(schema: z.core.$ZodType): z.core.$ZodType {
  if (schema instanceof z.ZodOptional) return schema.clone({ ...schema.def, innerType: leanOf(schema.def.innerType) });
  if (schema instanceof z.ZodArray) return schema.clone({ ...schema.def, element: leanOf(schema.def.element) });
  if (!(schema instanceof z.ZodObject)) return schema;
  const fields = Object.entries<z.core.$ZodType>(schema.shape).filter(([, field]) => !isDropped(field));
  return schema.clone({ ...schema.def, shape: Object.fromEntries(fields.map(([key, field]) => [key, leanOf(field)])) });
}

/** For a pruned value. zod visits every field of a schema, and most of Kubernetes' are dropped. */
function leanOf<Schema extends z.core.$ZodType>(schema: Schema): Schema {
  if (!leanSchemas.has(schema)) leanSchemas.set(schema, withoutDropped(schema));
  return leanSchemas.get(schema) as Schema;
}

function parse<T>(schema: z.ZodType<T>, value: unknown): Checked<T> {
  const result = leanOf(schema).safeParse(value, { reportInput: true });
  if (result.success) return { ok: true, value: result.data };
  return { ok: false, problems: problemsOf(result.error.issues.slice(0, MOST_PROBLEMS)) };
}

/** Values that a patch replaces whole are checked at once. Merged values can be checked only after the merge. */
function replacement(schema: z.core.$ZodType, raw: unknown, place: Place): unknown {
  const before = place.findings.problems.length;
  const pruned = prune(schema, raw, { ...place, isPatch: false });
  if (place.findings.problems.length > before) return undefined;
  const result = parse(schema as z.ZodType, pruned);
  if (result.ok) return result.value;
  place.findings.problems.push(...within(place.path, result.problems));
  return undefined;
}

function pruneItem(schema: z.core.$ZodType, raw: unknown, place: Place): unknown {
  const isChecked = !place.isPatch && ++place.findings.items > ITEMS_CHECKED_TOGETHER;
  return isChecked ? replacement(schema, raw, place) : prune(schema, raw, place);
}

/** `partial()` wraps every field once more, markers included. */
function markerIn(field: z.core.$ZodType | undefined): z.core.$ZodType | undefined {
  if (!field || harmlessValues.has(field)) return field;
  return field instanceof z.ZodOptional ? markerIn(field.unwrap()) : undefined;
}

/** Whether a field is allowed but not kept. */
export const isDropped = (field: z.core.$ZodType): boolean => markerIn(field) !== undefined;

/** How a field is pruned. It is worked out once, because `instanceof` is slow on zod's classes. */
interface Treatment {
  isUnknown: boolean;
  isIgnored: boolean;
  condense?: Condenser;
  /** Set for an unsimulated field. */
  harmless?: unknown[];
}

const UNKNOWN: Treatment = { isUnknown: true, isIgnored: false };
const treatments = new WeakMap<z.core.$ZodType, Treatment>();

function treatmentOf(field: z.core.$ZodType): Treatment {
  let treatment = treatments.get(field);
  if (treatment) return treatment;
  const marker = markerIn(field);
  treatment = {
    isUnknown: field instanceof z.ZodNever,
    isIgnored: marker === IGNORED,
    condense: condensers.get(field),
    harmless: marker && harmlessValues.get(marker),
  };
  treatments.set(field, treatment);
  return treatment;
}

function pruneFields(schema: z.ZodObject | z.ZodRecord, raw: Record<string, unknown>, place: Place): unknown {
  const { path, findings, isPatch } = place;
  const { def } = schema;
  const shape: z.core.$ZodShape = def.type === 'object' ? def.shape : {};
  const others = def.type === 'object' ? def.catchall : def.valueType;
  const kept: Record<string, unknown> = {};
  for (const key of Object.keys(raw)) {
    if (findings.problems.length >= MOST_PROBLEMS) break;
    const field = Object.hasOwn(shape, key) ? shape[key] : others;
    const { isUnknown, isIgnored, condense, harmless } = field ? treatmentOf(field) : UNKNOWN;
    if (isIgnored) continue;
    const value = condense ? condense(raw[key], () => findings.unsimulated.push([...path, key]), isPatch) : raw[key];
    if (value === undefined) continue;
    path.push(key);
    if (!field || isUnknown || key === '__proto__') {
      findings.problems.push({ ...unknownField(key, Object.keys(shape)), path: [...path] });
    } else if (harmless) {
      if (!isEmpty(value) && !harmless.some((usual) => isPartOf(value, usual))) findings.unsimulated.push([...path]);
    } else if (value !== null) {
      if (def.type === 'record') pruneItem(def.keyType, key, place);
      kept[key] = (field === others ? pruneItem : prune)(field, value, place);
    } else if (isPatch) kept[key] = null;
    path.pop();
  }
  return kept;
}

/** The alternative that shares a field with `raw`, or else the first that has fields. */
function alternativeFor(union: z.ZodUnion, raw: Record<string, unknown>): z.core.$ZodType | undefined {
  const withFields = union.options.filter((option) => option instanceof z.ZodObject || option instanceof z.ZodRecord);
  const sharing = withFields.find(
    (option) => option instanceof z.ZodRecord || Object.keys(option.shape).some((key) => Object.hasOwn(raw, key)),
  );
  return sharing ?? withFields[0];
}

function pruneItems(schema: z.ZodArray, raw: unknown[], place: Place): unknown[] {
  return raw.map((item, index) => {
    if (place.findings.problems.length >= MOST_PROBLEMS) return undefined;
    place.path.push(index);
    if (place.isPatch && isFields(item) && typeof item.name !== 'string') {
      place.findings.problems.push({ ...REQUIRED, path: [...place.path, 'name'] });
    }
    const kept = pruneItem(schema.element, item, place);
    place.path.pop();
    return kept;
  });
}

/** `instanceof` is slow on zod's classes. */
const isOfType = <Type extends z.core.$ZodTypes['_zod']['def']['type']>(
  schema: z.core.$ZodType,
  type: Type,
): schema is Extract<z.ZodOptional | z.ZodUnion | z.ZodObject | z.ZodRecord | z.ZodArray, { type: Type }> =>
  (schema as z.ZodType).def.type === type;

function prune(schema: z.core.$ZodType, raw: unknown, place: Place): unknown {
  if (typeof raw !== 'object' && !place.isPatch) return raw;
  if (isOfType(schema, 'optional')) return prune(schema.def.innerType, raw, place);
  if (isFields(raw)) {
    const fields = isOfType(schema, 'union') ? alternativeFor(schema, raw) : schema;
    if (fields && (isOfType(fields, 'object') || isOfType(fields, 'record'))) return pruneFields(fields, raw, place);
  }
  const replacesWhole = place.isPatch && !(Array.isArray(raw) && MERGED_BY_NAME.has(String(place.path.at(-1))));
  if (!replacesWhole && isOfType(schema, 'array') && Array.isArray(raw)) return pruneItems(schema, raw, place);
  return place.isPatch ? replacement(schema, raw, place) : raw;
}

/** Validates `raw` and returns its simulated fields. The paths of unsimulated ones are added to `named`. */
export function checkAgainst<T>(schema: z.ZodType<T>, raw: unknown, named: Path[] = []): Checked<T> {
  const findings: Findings = { problems: [], unsimulated: named, items: 0 };
  const pruned = prune(schema, raw, { path: [], isPatch: false, findings });
  return findings.problems.length > 0 ? { ok: false, problems: findings.problems } : parse(schema, pruned);
}

/** The same for a merge patch to a value of `schema`. Rules that span fields wait for the merged result. */
export function checkPatchAgainst(
  schema: z.ZodType,
  raw: unknown,
  named: Path[] = [],
): Checked<Record<string, unknown>> {
  const findings: Findings = { problems: [], unsimulated: named, items: 0 };
  const value = prune(schema, raw, { path: [], isPatch: true, findings });
  return isFields(value) && findings.problems.length === 0
    ? { ok: true, value }
    : { ok: false, problems: findings.problems };
}
