import { DAY, HOUR, MINUTE } from '../kube/duration';

// kubectl's text formats.

export const NONE = '<none>';

/** As Go's tabwriter: a column spans the adjacent lines that have a tab-ended cell in it. */
function alignTabs(lines: readonly string[], padding: number, minWidth: number): string {
  const rows = lines.map((line) => line.split('\t'));
  const columns = rows.reduce((most, row) => Math.max(most, row.length - 1), 0);
  for (let column = 0; column < columns; column++) {
    let block: string[][] = [];
    for (const row of [...rows, []]) {
      if (column < row.length - 1) {
        block.push(row);
        continue;
      }
      const width = block.reduce((widest, cells) => Math.max(widest, (cells[column]?.length ?? 0) + padding), minWidth);
      for (const cells of block) cells[column] = (cells[column] ?? '').padEnd(width);
      block = [];
    }
  }
  return rows.map((cells) => cells.join('').trimEnd()).join('\n');
}

export type Cell = string | number;

export const formatTable = (rows: readonly (readonly Cell[])[]): string =>
  alignTabs(
    rows.map((cells) => cells.join('\t')),
    3,
    6,
  );

/** The lines of `kubectl describe`, with tabs between their cells. */
export const formatDescription = (lines: readonly string[]): string => alignTabs(lines, 2, 0);

export const indent = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

/** One value a line, the first beside the label. */
export function field(label: string, values: Cell | readonly string[]): string[] {
  const [first = NONE, ...others] = typeof values === 'object' ? values : [values];
  return [`${label}:\t${first}`, ...others.map((value) => `\t${value}`)];
}

/** Nothing if there is no value. */
export const optionalField = (label: string, value: Cell | null | undefined): string[] =>
  value === null || value === undefined ? [] : field(label, value);

/** Nothing if there are no lines to put under it. */
export const section = (label: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [`${label}:`, ...indent(lines)] : [];

export function underlined(headers: readonly string[], rows: readonly (readonly Cell[])[]): string[] {
  const rules = headers.map((header) => '-'.repeat(header.length));
  return [headers, rules, ...rows].map((cells) => cells.join('\t'));
}

export const compareText = (a = '', b = ''): number => Number(a > b) - Number(a < b);

/** `key=value`, in the order of the keys. */
export const pairs = (values: Record<string, Cell> | undefined, between = '='): string[] =>
  Object.entries(values ?? {})
    .sort(([a], [b]) => compareText(a, b))
    .map(([key, value]) => `${key}${between}${value}`);

/** `a=b,c=d`. On one line, kubectl sorts by the whole pair. */
export const joinedPairs = (values: Record<string, Cell> | undefined): string => pairs(values).sort().join() || NONE;

const UNIT_LETTERS = new Map([
  [1, 's'],
  [MINUTE, 'm'],
  [HOUR, 'h'],
  [DAY, 'd'],
]);

/** Below each limit: the unit, and the smaller one that follows it. */
const AGE_STYLES = [
  { below: 2 * MINUTE, units: [1] },
  { below: 10 * MINUTE, units: [MINUTE, 1] },
  { below: 3 * HOUR, units: [MINUTE] },
  { below: 8 * HOUR, units: [HOUR, MINUTE] },
  { below: 2 * DAY, units: [HOUR] },
  { below: 8 * DAY, units: [DAY, HOUR] },
];

/** `95s`, `4m20s`, `37m`, `5h12m`, `3d2h`. */
export function formatAge(seconds: number): string {
  if (seconds < 0) return seconds < -1 ? '<invalid>' : '0s';
  const [unit = DAY, smaller] = AGE_STYLES.find(({ below }) => seconds < below)?.units ?? [];
  const rest = smaller ? Math.floor((seconds % unit) / smaller) : 0;
  return `${Math.floor(seconds / unit)}${UNIT_LETTERS.get(unit)}${smaller && rest ? `${rest}${UNIT_LETTERS.get(smaller)}` : ''}`;
}
