import { qualifiedName } from '../../kube/manifests';
import { LIMITS } from '../../kube/schema/limits';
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

/** Adds every object of a document, out of any lists. */
function collect(document: SourceDocument, value: unknown, at: Path, found: (SourceObject | ImportNote)[]): void {
  const lineOf = (path: Path): number => document.lineOf([...at, ...path]);
  const items = isFields(value) ? itemsOf(value) : Array.isArray(value) ? (value as unknown[]) : null;
  if (items) {
    const base = Array.isArray(value) ? at : [...at, 'items'];
    items.forEach((item, index) => {
      if (item !== null && found.length <= LIMITS.objects) collect(document, item, [...base, index], found);
    });
  } else if (isFields(value) && typeof value.kind === 'string' && value.kind !== '') {
    const { name, generateName } = fieldsAt(value, 'metadata');
    const object = nameBeside(value, value.kind, name ?? generateName);
    found.push({ file: document.file, object, raw: value, lineOf, templateLine: () => document.templateLine() });
  } else
    found.push(noteAt({ file: document.file, line: lineOf([]), object: null }, { code: 'not-an-object', values: {} }));
}

/** Stops once it is past the limit on objects. */
export function objectsOf(document: SourceDocument): (SourceObject | ImportNote)[] {
  const found: (SourceObject | ImportNote)[] = [];
  collect(document, document.value, [], found);
  return found;
}
