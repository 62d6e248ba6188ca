import { API_VERSIONS, isSimulatedKind, KIND_NAMES } from '../../../kube/kinds';
import { fieldsAt, isFields, type Fields } from '../../../kube/schema/plain-data';
import { manifestJsonSchema, scenarioJsonSchema } from '../../../scenario/json-schema';

// Half-typed YAML does not parse, so the place of the cursor is worked out from indentation and brackets.

interface Place {
  /** List positions are left out. */
  keys: string[];
  /** After the last key's colon, on its line. */
  isValue: boolean;
}

const COMMENT_OR_QUOTED = /"[^"\n]*"(?!:)|'[^'\n]*'(?!:)|(?<=^|\s)#.*/gm;
const TOKEN = /\n[ -]*|[{}[\],]|[\w./-]+(:(?=\s))?/g;

function placeAfter(before: string): Place {
  // `depth` is the indentation of a key, or inside brackets a number above any indentation.
  let open: { key: string; depth: number }[] = [];
  let [indent, brackets, isValue] = [0, 0, false];
  const depth = (): number => (brackets > 0 ? 1000 + brackets : indent);
  const closeTo = (level: number): void => {
    open = open.filter((each) => each.depth < level);
  };
  for (const [token, colon] of `\n${before.replace(COMMENT_OR_QUOTED, '')}`.matchAll(TOKEN)) {
    if (colon) open.push({ key: token.slice(0, -1), depth: depth() });
    else if (token === '{' || token === '[') brackets++;
    else if (token === '}' || token === ']') closeTo(1000 + Math.max(1, brackets--));
    else if (token === ',' && brackets > 0) closeTo(depth());
    else if (token.startsWith('\n') && brackets <= 0) {
      [indent, brackets] = [token.length - 1, 0];
      closeTo(indent);
    } else continue;
    isValue = Boolean(colon) || token === '[';
  }
  return { keys: open.map(({ key }) => key), isValue };
}

/** The schema itself, its alternatives and the items of its lists. */
function variantsOf(schema: unknown): Fields[] {
  if (!isFields(schema)) return [];
  const inner: unknown[] = [schema.items, ...(Array.isArray(schema.anyOf) ? schema.anyOf : [])];
  return [schema, ...inner.flatMap(variantsOf)];
}

const NEW_DOCUMENT = {
  properties: { apiVersion: { enum: [...new Set(Object.values(API_VERSIONS))] }, kind: { enum: KIND_NAMES } },
};
const schemas = new Map<string, Fields>();

function schemaOf(kind: string): Fields {
  const schema =
    schemas.get(kind) ??
    (kind === 'Scenario' ? scenarioJsonSchema() : isSimulatedKind(kind) ? manifestJsonSchema(kind) : null);
  if (schema) schemas.set(kind, schema);
  return schema ?? NEW_DOCUMENT;
}

function valuesOf({ enum: choices, const: only, type }: Fields): unknown[] {
  if (Array.isArray(choices)) return choices;
  return only === undefined ? (type === 'boolean' ? [true, false] : []) : [only];
}

/** A field that is allowed but not simulated has an empty schema. */
const simulatedKeysOf = (schema: Fields): string[] =>
  Object.entries(fieldsAt(schema, 'properties')).flatMap(([key, field]) =>
    Object.keys(fieldsAt(field)).length > 0 ? key : [],
  );

/** The fields or values that may be written at `position`, which is where the word being typed begins. */
export function suggestionsAt(text: string, position: number): { words: string[]; isValue: boolean } {
  const start = text.lastIndexOf('\n---', position - 1) + 1;
  const end = text.indexOf('\n---', position);
  const kind = /^kind: *["']?(\w+)/m.exec(text.slice(start, end < 0 ? undefined : end))?.[1] ?? '';
  const { keys, isValue } = placeAfter(text.slice(start, position));
  const found = keys.reduce(
    (outer, key) =>
      outer.flatMap((schema) => variantsOf(fieldsAt(schema, 'properties')[key] ?? schema.additionalProperties)),
    variantsOf(schemaOf(kind)),
  );
  return { words: [...new Set(found.flatMap(isValue ? valuesOf : simulatedKeysOf).map(String))], isValue };
}
