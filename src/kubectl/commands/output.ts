import { dump } from 'js-yaml';
import { canonicalJson } from '../../scenario/canonical-json';
import type { Catalog } from '../../text/catalog';
import { fail } from '../error';
import { JsonPath } from '../jsonpath';
import { NONE } from '../printers';
import type { Call } from './command';

// The formats of `-o`.

export const OUTPUT_FORMATS = ['wide', 'yaml', 'json', 'name', 'jsonpath=', 'custom-columns='];
const TABLE_FORMATS = ['wide', 'custom-columns='];

const YAML_STYLE = {
  sortKeys: true,
  seqNoIndent: true,
  noRefs: true,
  skipInvalid: true,
  lineWidth: -1,
  quoteStyle: 'double',
} as const;

/** `jsonpath={.a}` has the template `{.a}`. The format is empty without `-o`. */
export function formatOf({ flags: { output = '' }, command, t }: Call): { format: string; template: string } {
  const [format = '', ...rest] = output.split('=');
  const template = rest.join('=');
  const known = OUTPUT_FORMATS.filter((each) => command.name === 'get' || !TABLE_FORMATS.includes(each));
  const takesTemplate = known.includes(`${format}=`);
  if (output && !takesTemplate && !known.includes(output))
    fail(
      t.kubectl.errors.format(
        format,
        known.map((each) => each.replace('=', '')),
      ),
    );
  if (format === 'jsonpath' && !template) fail('error: template format specified but no template given');
  if (takesTemplate && !template) fail('error: custom-columns format specified but no custom columns given');
  return { format, template };
}

export const listOf = (items: unknown[]): object => ({
  apiVersion: 'v1',
  items,
  kind: 'List',
  metadata: { resourceVersion: '' },
});

/** With its keys in order, and without those that have no value. */
const asJson = (value: unknown): unknown => JSON.parse(canonicalJson(value));

/** Null for the formats that print a line for each object. */
export function printerFor(call: Call): ((value: unknown) => string) | null {
  const { format, template } = formatOf(call);
  if (format === 'yaml') return (value) => dump(value, YAML_STYLE).trimEnd();
  if (format === 'json') return (value) => JSON.stringify(asJson(value), null, 4);
  if (format !== 'jsonpath') return null;
  const path = new JsonPath(template, call.t);
  return (value) => path.print(asJson(value));
}

/** As Go prints a value. */
function cellOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(cellOf).join(' ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  return `map[${Object.entries(value)
    .map(([key, inner]) => `${key}:${cellOf(inner)}`)
    .join(' ')}]`;
}

/** From `NAME:.metadata.name,NODE:.spec.nodeName`. The braces and the first dot of a path are optional. */
export function columnsOf(spec: string, t: Catalog): { headers: string[]; cellsOf: (object: unknown) => string[] } {
  const columns = spec.split(',').map((column) => {
    const [, header = '', path = ''] =
      /^([^:]*):\{?\.?(.*?)\}?$/.exec(column) ??
      fail(`error: unexpected custom-columns spec: ${column}, expected <header>:<json-path-expr>`);
    return { header, path: new JsonPath(`{.${path}}`, t) };
  });
  return {
    headers: columns.map(({ header }) => header),
    cellsOf(object) {
      const json = asJson(object);
      return columns.map(({ path }) => path.find(json).flat().map(cellOf).join() || NONE);
    },
  };
}
