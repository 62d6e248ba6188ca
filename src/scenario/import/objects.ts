import { qualifiedName } from '../../kube/manifests';
import { fieldsAt, isFields, type Fields } from '../../kube/schema/plain-data';
import type { Path } from '../../kube/schema/problem';
import type { SourceDocument } from './documents';
import { noteAt, type ImportNote, type ObjectName, type Origin } from './notes';

/** A Kubernetes object as it was written. */
export interface SourceObject extends Origin {
  raw: Fields;
  templateLine(): number | null;
}

const LONGEST_NAME = 253;

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value).slice(0, LONGEST_NAME) : undefined;
}

/** The name of `raw`, or of another object in its namespace. */
export function nameBeside(raw: Fields, kind: unknown, name: unknown): ObjectName {
  const namespace = textOf(fieldsAt(raw, 'metadata').namespace) || undefined;
  return { kind: textOf(kind) ?? '', name: qualifiedName({ name: textOf(name) ?? '', namespace }) };
}

export const keyOf = ({ kind, name }: ObjectName): string => `${kind}/${name}`;

/** The items of a `List`, a `DeploymentList` and so on. The items of the latter may leave out their kind. */
function itemsOf(list: Fields): unknown[] | null {
  const { kind, apiVersion, items = null } = list;
  if (typeof kind !== 'string' || !kind.endsWith('List') || (items === null && kind !== 'List')) return null;
  if (!Array.isArray(items)) return items === null ? [] : null;
  const itemKind = kind.slice(0, -'List'.length);
  return itemKind
    ? items.map((item: unknown) => (isFields(item) ? { apiVersion, kind: itemKind, ...item } : item))
    : items;
}

/** Every object of a document, out of any lists. */
export function* objectsOf(
  document: SourceDocument,
  value = document.value,
  at: Path = [],
): Generator<SourceObject | ImportNote> {
  const lineOf = (path: Path): number => document.lineOf([...at, ...path]);
  const items = isFields(value) ? itemsOf(value) : Array.isArray(value) ? (value as unknown[]) : null;
  if (items) {
    const base = Array.isArray(value) ? at : [...at, 'items'];
    for (const [index, item] of items.entries()) {
      if (item !== null) yield* objectsOf(document, item, [...base, index]);
    }
  } else if (isFields(value) && typeof value.kind === 'string' && value.kind !== '') {
    const { name, generateName } = fieldsAt(value, 'metadata');
    const object = nameBeside(value, value.kind, name ?? generateName);
    yield { file: document.file, object, raw: value, lineOf, templateLine: () => document.templateLine() };
  } else yield noteAt({ file: document.file, line: lineOf([]), object: null }, { code: 'not-an-object', values: {} });
}
