import { toMilli, toUnits } from '../../kube/quantity';
import type { InputFile } from '../import/documents';
import { noteAt, type ImportNote, type Remark } from '../import/notes';

/** One row of `kubectl top pods`. */
export interface UsageRow {
  file: string;
  line: number;
  namespace: string | undefined;
  pod: string;
  /** With `--containers`. */
  container: string | undefined;
  cpuMilli: number;
  memoryBytes: number;
}

export interface TopOutput {
  /** The file with the table blanked out, since manifests may have been pasted along with it. */
  rest: InputFile;
  rows: UsageRow[];
  notes: ImportNote[];
}

interface Columns {
  hasNamespace: boolean;
  hasContainer: boolean;
  isOfNodes: boolean;
}

const HEADER = /^[ \t]{0,8}(NAMESPACE\s+)?(POD\s+)?NAME\s+CPU\(cores\)\s+(CPU\(?%\)?\s+)?MEMORY\(bytes\)/;
const AMOUNTS = /^((?:\S+\s+){1,3})(\d{1,9}(?:\.\d{1,3})?[mun]?)\s+(\d{1,15}(?:\.\d{1,3})?(?:[KMG]i)?)(?:\s+\d+Mi)?$/;
const BARE_ROW = /^[a-z0-9][-a-z0-9. \t]{1,600}[ \t]\d+m[ \t]+\d+Mi\s*$/;
const COMMAND = /^(?:.{0,80}[$%>#❯] )?(?:kubectl|k) (?:\S+ ){0,6}top /;
const NAMESPACE_FLAG = / (?:-n|--namespace)[ =]([a-z0-9-]+)/;
/** What ends a table: another document, or another command. */
const END = /^(?:---|[{[]|.*[$%>#❯](?: |$)|[\w"]+:(?: |$))/;
/** The lines that `--sum` adds, and the empty prompt that gets copied along. */
const TRIMMINGS = /^(?:[_ ]*|\d+m\s+\d+Mi|.{0,80}(?<!\d)[$%❯])$/;
const LONGEST_LINE = 1000;
const MOST_REFUSALS = 20;

function parseRow(text: string, columns: Columns | null): Omit<UsageRow, 'file' | 'line'> | null {
  const [, words, cpu, memory] = AMOUNTS.exec(text) ?? [];
  if (!words || !cpu || !memory) return null;
  const names = words.trim().split(/\s+/);
  // Without a header, two names are a namespace and a pod, unless the first has a pod's suffix.
  const hasNamespace =
    columns?.hasNamespace ??
    (names.length === 3 || (names.length === 2 && !/-(?:\d+|\w*\d\w*-\w{5})$/.test(names[0] ?? '')));
  if (columns && names.length !== 1 + Number(columns.hasNamespace) + Number(columns.hasContainer)) return null;
  const [pod = '', container] = hasNamespace ? names.slice(1) : names;
  return {
    namespace: hasNamespace ? names[0] : undefined,
    pod,
    container,
    cpuMilli: toMilli(cpu),
    memoryBytes: toUnits(memory),
  };
}

/** Finds tables with a header anywhere in the file, or one without (`--no-headers`) at its start. */
export function extractTop(file: InputFile): TopOutput {
  const output: TopOutput = { rest: file, rows: [], notes: [] };
  const startsWithRow = file.text
    .slice(0, LONGEST_LINE)
    .trim()
    .split(/[\r\n]+/, 2)
    .some((line, index, [first = '']) => BARE_ROW.test(line) && (index === 0 || COMMAND.test(first)));
  if (!startsWithRow && !file.text.includes('CPU(cores)')) return output;
  const lines = file.text.split(/\r\n?|\n/);
  let table: { columns: Columns | null } | null = startsWithRow ? { columns: null } : null;
  let namespace: string | undefined;
  for (const [index, whole] of lines.entries()) {
    const [text, line] = [whole.slice(0, LONGEST_LINE).trim(), index + 1];
    const remark = (said: Remark): void => {
      if (output.notes.length < MOST_REFUSALS) output.notes.push(noteAt({ file: file.name, line, object: null }, said));
    };
    const header = HEADER.exec(whole.slice(0, LONGEST_LINE));
    if (header) {
      table = {
        columns: { hasNamespace: Boolean(header[1]), hasContainer: Boolean(header[2]), isOfNodes: Boolean(header[3]) },
      };
      if (header[3]) remark({ code: 'usage-of-nodes', values: {} });
    } else if (COMMAND.test(text)) namespace = NAMESPACE_FLAG.exec(text)?.[1];
    else if (text.startsWith('```') || (table && TRIMMINGS.test(text))) lines[index] = '';
    else if (!table || (END.test(text) && !(table.columns?.isOfNodes && /\d%/.test(text)))) {
      table = null;
      continue;
    } else if (!table.columns?.isOfNodes) {
      const row = parseRow(text, table.columns);
      if (row) output.rows.push({ ...row, namespace: row.namespace ?? namespace, file: file.name, line });
      else remark({ code: 'usage-bad-row', values: { found: text.replace(/\s+/g, ' ').slice(0, 80) } });
    }
    lines[index] = '';
  }
  return { ...output, rest: { name: file.name, text: lines.join('\n') } };
}
