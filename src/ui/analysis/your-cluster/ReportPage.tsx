import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import type { Report, ReportTable } from '../../../text/explain/review';
import { CARD } from '../parts';
import { Warnings } from '../../kit/Warnings';
import { useTuneAllText } from './text';

function Table({ title, headings, rows, notes }: ReportTable): ReactNode {
  return (
    <>
      <h4 className="mt-2 font-semibold">{title}</h4>
      {rows.length > 0 && (
        <table aria-label={title} className="w-full text-left wrap-anywhere">
          <thead className="text-xs text-muted max-sm:sr-only">
            <tr>
              {headings.map((heading) => (
                <th key={heading} className="pr-4 pb-1 font-normal whitespace-nowrap">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index} className="border-t align-top max-sm:block max-sm:py-1.5">
                {row.map((lines, column) => (
                  <td key={column} className="max-sm:block sm:py-1.5 sm:pr-4">
                    {column > 0 && (
                      <span aria-hidden className="float-left mr-2 text-muted sm:hidden">
                        {headings[column]}
                      </span>
                    )}
                    {lines.map((line, place) => (
                      <p
                        key={place}
                        className={clsx(column + place === 0 && 'font-medium', line.length < 12 && 'whitespace-nowrap')}
                      >
                        {line}
                      </p>
                    ))}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {notes.map((note) => (
        <p key={note} className="text-xs text-muted">
          {note}
        </p>
      ))}
    </>
  );
}

export function ReportPage({ title, total, warnings, tables, method, command }: Report): ReactNode {
  const { report: t } = useTuneAllText();
  return (
    <article aria-label={title} className={clsx(CARD, 'flex flex-col gap-2 wrap-break-word')}>
      <h3 className="text-base font-semibold">{title}</h3>
      <p className="text-base">{total}</p>
      <Warnings texts={warnings} />
      {tables.map((table) => (
        <Table key={table.title} {...table} />
      ))}
      <h4 className="mt-2 font-semibold">{t.check}</h4>
      <p className="text-xs text-muted">{method}</p>
      <code className="font-mono text-xs">{command}</code>
    </article>
  );
}
