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
        <div role="group" aria-label={title} tabIndex={0} className="overflow-x-auto">
          <table className="w-full min-w-xl text-left tabular-nums">
            <thead className="text-xs text-muted">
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
                <tr key={index} className="border-t align-top">
                  {row.map((lines, column) => (
                    <td key={column} className="py-1.5 pr-4">
                      {lines.map((line, place) => (
                        <p
                          key={place}
                          className={clsx(
                            column + place === 0 && 'font-medium',
                            line.length < 12 && 'whitespace-nowrap',
                          )}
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
        </div>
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
