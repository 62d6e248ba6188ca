import Papa from 'papaparse';

/** Excel needs it to read the file as UTF-8. */
const BYTE_ORDER_MARK = '\uFEFF';

/**
 * One row per sample. An empty cell means no measurement. Names are escaped so that they cannot be read as formulas.
 */
export function seriesToCsv(series: { time: number[]; [name: string]: (number | null)[] }): string {
  const { time, ...others } = series;
  const columns = Object.values(others);
  const cell = (value: number | null | undefined): number | null =>
    typeof value === 'number' ? Number(value.toFixed(6)) : null;
  const data = time.map((second, row) => [second, ...columns.map((column) => cell(column[row]))]);
  const fields = ['time (s)', ...Object.keys(others)];
  return `${BYTE_ORDER_MARK}${Papa.unparse({ fields, data }, { escapeFormulae: true }).trimEnd()}\r\n`;
}
