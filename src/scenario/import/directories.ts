import type { InputFile } from './documents';

const READABLE = /\.(?:ya?ml|json|jsonl|ndjson|[ct]sv|txt|xls[xmb]?|ods|numbers|tf)$|^Kustomization$/i;
const LOCK_FILE = /-lock\.(?:json|yaml)$/;
const YAML = /\.ya?ml$/i;
const OBJECT_MARK = /\b(?:apiVersion|nodePools|machineType|planned_values|root_module)["”]?:|^kind:|CPU\(cores\)/m;
const NUMBER = /(?<![\w.^~=-])\d+(?:\.\d+)?(?:m|Mi)?(?![\w.])/g;
const SAMPLE = 20_000;

/** Whether a walk opens an entry of a directory. The others are only named in the report. */
export function isWorthOpening(name: string, isDirectory: boolean): boolean {
  // Excel keeps `~$name.xlsx` beside a file that is open.
  if (name.startsWith('.') || name.startsWith('~$')) return false;
  return isDirectory ? name !== 'node_modules' && name !== '__MACOSX' : READABLE.test(name) && !LOCK_FILE.test(name);
}

export const unopened = (name: string): InputFile => ({ name, text: '', found: 'unopened' });

function holdsFigures(text: string): boolean {
  const sample = text.slice(0, SAMPLE).replace(/\s+/g, ' ');
  return (sample.match(NUMBER)?.length ?? 0) >= Math.max(4, sample.length / 100);
}

/** Such as `package.json`. Files that may hold measurements in an unsupported format must be refused instead. */
export function isUnrelated({ name, text, found }: InputFile): boolean {
  if (!found || OBJECT_MARK.test(text) || text.includes('\0')) return false;
  return YAML.test(name) || !holdsFigures(text);
}
