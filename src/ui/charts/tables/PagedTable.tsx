import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { IconButton } from '../../kit/Button';
import { DialogFooter } from '../../kit/Dialog';
import { TextInput } from '../../kit/inputs';
import { useText } from '../../state/text';
import type { Row, Table } from './table';

/** Pages, and not a virtual list, so that a screen reader's table commands reach every row that it announces. */
const PAGE_ROWS = 50;

function TableRow({ row: { cells, choose } }: { row: Row }): ReactNode {
  return (
    <tr className="border-t *:px-2 *:py-1">
      <th scope="row">
        <button type="button" className="h-6 font-medium text-accent-ink hover:underline" onClick={choose}>
          {cells[0]}
        </button>
      </th>
      {cells.slice(1).map((cell, column) => (
        <td key={column}>{cell}</td>
      ))}
    </tr>
  );
}

export function PagedTable({ table: { title, note, headings, rows } }: { table: Table }): ReactNode {
  const words = useText().workshop.tables;
  const [{ filter, first }, setPlace] = useState({ filter: '', first: 0 });
  const wanted = filter.trim().toLowerCase();
  const matching = rows.filter(({ cells }) => cells.some((cell) => cell.toLowerCase().includes(wanted)));
  const page = matching.slice(first, first + PAGE_ROWS);
  // The buttons stay enabled at either end, since a disabled one would drop the keyboard's focus.
  const turnTo = (row: number): void => setPlace({ filter, first: row >= 0 && row < matching.length ? row : first });
  return (
    <>
      <div className="flex items-center gap-3 px-5 py-2">
        <TextInput
          type="search"
          aria-label={words.filter}
          placeholder={words.filter}
          className="max-w-48"
          value={filter}
          onChange={({ target }) => setPlace({ filter: target.value, first: 0 })}
        />
        {note && <p className="text-xs text-muted">{note}</p>}
      </div>
      <div key={first} tabIndex={0} className="mx-3 h-96 min-h-0 overflow-auto">
        <table aria-label={title} className="w-full text-left text-xs whitespace-nowrap tabular-nums">
          <thead className="sticky top-0 bg-surface text-muted">
            <tr>
              {headings.map((heading) => (
                <th key={heading} scope="col" className="px-2 py-1 align-bottom font-medium whitespace-normal">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {page.map((row, position) => (
              <TableRow key={position} row={row} />
            ))}
          </tbody>
        </table>
      </div>
      <DialogFooter>
        <p role="status" className="mr-auto text-muted">
          {page.length > 0 ? words.rows(first + 1, first + page.length, matching.length) : words.none}
        </p>
        {matching.length > PAGE_ROWS && (
          <>
            <IconButton
              variant="outline"
              icon={ChevronLeft}
              label={words.previous}
              onClick={() => turnTo(first - PAGE_ROWS)}
            />
            <IconButton
              variant="outline"
              icon={ChevronRight}
              label={words.next}
              onClick={() => turnTo(first + PAGE_ROWS)}
            />
          </>
        )}
      </DialogFooter>
    </>
  );
}
