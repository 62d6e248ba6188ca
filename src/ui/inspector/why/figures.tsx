import { clsx } from 'clsx';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Explanation } from '../../../text/explanation';
import { useText } from '../../state/text';

type Part<Key extends keyof Explanation> = NonNullable<Explanation[Key]>;

export function OptionTable({ table: { columns, rows } }: { table: Part<'table'> }): ReactNode {
  const words = useText().why;
  return (
    <table className="w-full text-left text-2xs tabular-nums">
      <thead className="text-muted">
        <tr>
          {columns.map((column, index) => (
            <th key={index} scope="col" className="px-1 pb-0.5 align-bottom font-medium">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ cells, chosen }, row) => (
          <tr key={row} className={clsx('border-t', chosen && 'bg-good-soft font-semibold')}>
            {cells.map((cell, index) => (
              <td key={index} className={clsx('p-1 align-top', cell.length > 14 && 'wrap-anywhere')}>
                {chosen && index === 0 && (
                  <Check role="img" aria-label={words.chosen} className="mr-0.5 inline size-3 text-good-ink" />
                )}
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const MARK_LOOKS = ['border-dotted', 'border-solid', 'border-dashed'];

export function Histogram({ histogram, color }: { histogram: Part<'histograms'>[number]; color: string }): ReactNode {
  const { label, bars, marks } = histogram;
  const tallest = Math.max(Number.MIN_VALUE, ...bars.map(({ share }) => share));
  const lookOf = (index: number): string => clsx('border-l-[1.5px] border-ink', MARK_LOOKS[index % MARK_LOOKS.length]);
  return (
    <figure className="grid gap-0.5 text-2xs text-muted">
      <figcaption className="font-semibold text-ink">{label}</figcaption>
      <div aria-hidden className="relative flex h-11 items-end gap-px border-b border-line-strong">
        {bars.map((bar, index) => (
          <span
            key={index}
            title={bar.label}
            className="flex-1 rounded-t-xs opacity-60"
            style={{ height: `${(90 * bar.share) / tallest}%`, background: color }}
          />
        ))}
        {marks.map(({ bar }, index) => (
          <span
            key={index}
            className={clsx('absolute inset-y-0', lookOf(index))}
            // Marks on the same bar stand side by side.
            style={{ left: `${(100 * (bar + (index + 1) / (marks.length + 1))) / bars.length}%` }}
          />
        ))}
      </div>
      <p className="flex justify-between">
        <span>{bars[0]?.label}</span>
        {bars.length > 1 && <span>{bars.at(-1)?.label}</span>}
      </p>
      <p className="flex flex-wrap gap-x-3">
        {marks.map((mark, index) => (
          <span key={index} className={clsx('pl-1', lookOf(index))}>
            {mark.label}
          </span>
        ))}
      </p>
    </figure>
  );
}

const PHASE_COLORS: Record<Part<'phases'>[number]['phase'], string> = {
  metrics: 'var(--color-system)',
  hpa: 'var(--color-hpa)',
  podCreation: 'var(--color-app-4)',
  ca: 'var(--color-app-7)',
  poolCreation: 'var(--color-nap)',
  nodeBoot: 'var(--color-ca)',
  podStart: 'var(--color-app-1)',
};

export function PhaseBar({ phases }: { phases: Part<'phases'> }): ReactNode {
  const { why: words, common } = useText();
  const taken = phases.filter(({ seconds }) => seconds > 0);
  const longest = Math.max(...taken.map(({ seconds }) => seconds));
  return (
    <figure className="grid gap-1">
      <figcaption className="text-xs font-semibold">{words.phases}</figcaption>
      <div aria-hidden className="flex h-2.5 gap-0.5">
        {taken.map(({ phase, seconds }) => (
          <span
            key={phase}
            className="min-w-1 rounded-xs"
            style={{ flexGrow: seconds, background: PHASE_COLORS[phase] }}
          />
        ))}
      </div>
      <p className="flex flex-wrap gap-x-2.5 text-2xs text-muted">
        {taken.map(({ phase, label, seconds }) => (
          <span
            key={phase}
            className={clsx('flex items-center gap-1', seconds === longest && 'font-semibold text-ink')}
          >
            <span className="size-1.5 rounded-full" style={{ background: PHASE_COLORS[phase] }} />
            {label} {common.span(seconds)}
          </span>
        ))}
      </p>
    </figure>
  );
}
