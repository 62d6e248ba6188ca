import type { ReactNode } from 'react';
import type { Comparison, Side } from '../../../analysis/compare';
import type { FieldDifference } from '../../../analysis/config-diff';
import type { Action } from '../../../scenario/actions';
import { describeChange } from '../../../text/explain/explain';
import { formatClock } from '../../../text/format';
import { ShortList } from '../ShortList';
import { Section } from '../parts';
import { useAnalysisText } from '../text';
import { SIDES } from './sides';

const SHOWN_AT_FIRST = 4;
const ROW = 'flex flex-wrap items-center justify-between gap-x-3 gap-y-0.5 py-1.5 wrap-anywhere';

function FieldRow({ object, path, before, after }: FieldDifference): ReactNode {
  const { compare } = useAnalysisText().analysis;
  return (
    <li className={ROW}>
      <div className="flex min-w-0 flex-wrap items-baseline gap-x-2">
        <p className="font-medium">{object}</p>
        <p className="font-mono text-2xs text-muted">{path}</p>
      </div>
      {path === '' ? (
        <p className="text-muted">{before === null ? compare.added : compare.removed}</p>
      ) : (
        <p className="ml-auto font-mono text-xs">
          <del className="rounded bg-sunken px-1.5 py-0.5 text-muted no-underline">{before ?? compare.absent}</del>
          {' → '}
          <ins className="rounded bg-accent-soft px-1.5 py-0.5 text-accent-ink no-underline">
            {after ?? compare.absent}
          </ins>
        </p>
      )}
    </li>
  );
}

function ActionRow({ action, side }: { action: Action; side: Side }): ReactNode {
  const t = useAnalysisText();
  const { compare } = t.analysis;
  return (
    <li className={ROW}>
      <p>
        <span className="mr-2 text-muted tabular-nums">{formatClock(action.at)}</span>
        {describeChange(action, t)}
      </p>
      <p className="text-muted">{side === 'current' ? compare.added : compare.removed}</p>
    </li>
  );
}

export function Differences({ comparison }: { comparison: Comparison }): ReactNode {
  const { compare } = useAnalysisText().analysis;
  const items = [
    ...comparison.differences.map((field) => <FieldRow key={`${field.object} ${field.path}`} {...field} />),
    ...SIDES.flatMap((side) =>
      comparison[side].ownActions.map((action, index) => (
        <ActionRow key={`${side} ${index}`} action={action} side={side} />
      )),
    ),
  ];
  return (
    <Section title={compare.configuration}>
      {items.length > 0 ? (
        <ShortList items={items} shown={SHOWN_AT_FIRST} />
      ) : (
        <p className="text-muted">{compare.noDifference}</p>
      )}
    </Section>
  );
}
