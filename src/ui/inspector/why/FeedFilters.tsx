import { clsx } from 'clsx';
import { ChevronDown, ListFilter } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Controller, Subject } from '../../../engine/history/decision';
import { AUTOSCALERS } from '../../charts/timeline/markers';
import { Button, IconButton } from '../../kit/Button';
import { Menu, MenuChoices } from '../../kit/Menu';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import type { FeedFilter } from './feed-filter';

const CONTROLLERS: Controller[] = [...AUTOSCALERS, 'Scheduler', 'User'];
/** Other subjects are offered once they are selected. */
const MOST_OF_A_KIND = 20;
const ACTIVE = 'bg-accent-soft text-accent-ink!';

interface ChoiceProps<Value> {
  label: string;
  /** The first choice filters nothing. */
  choices: { value: Value; label: string }[];
  chosen: number;
  onChange: (value: Value) => void;
}

function FilterMenu<Value>({ label, choices, chosen, onChange }: ChoiceProps<Value>): ReactNode {
  const trigger = (
    <Button variant="ghost" size="small" className={clsx('max-w-28 gap-0.5! pr-1!', chosen > 0 && ACTIVE)}>
      <span className="sr-only">{label}: </span>
      <span className="truncate">{choices[chosen]?.label}</span>
      <ChevronDown aria-hidden className="size-3 shrink-0" />
    </Button>
  );
  return (
    <Menu trigger={trigger} align="end">
      <MenuChoices
        choices={choices.map((choice, index) => ({ value: index, label: choice.label }))}
        value={chosen}
        onChange={(index) => choices[index] && onChange(choices[index].value)}
      />
    </Menu>
  );
}

interface FeedFiltersProps {
  filter: FeedFilter;
  apps: string[];
  pools: string[];
  onChange: (filter: FeedFilter) => void;
}

export const FeedFilters = memo(function FeedFilters({ filter, apps, pools, onChange }: FeedFiltersProps): ReactNode {
  const { feed: words } = useText().why;
  const selection = usePlayground((state) => state.selection);
  const candidates: (Subject | null)[] = [
    ...apps.slice(0, MOST_OF_A_KIND).map((name) => ({ kind: 'workload', name }) as const),
    ...pools.slice(0, MOST_OF_A_KIND).map((name) => ({ kind: 'pool', name }) as const),
    filter.subject,
    selection,
  ];
  const keyOf = ({ kind, name }: Subject): string => `${kind} ${name}`;
  const subjects = new Map(candidates.flatMap((subject) => (subject?.name ? [[keyOf(subject), subject]] : [])));
  const names: Partial<Record<Controller, string>> = words.controllers;
  return (
    <>
      <FilterMenu<Controller | null>
        label={words.byController}
        choices={[
          { value: null, label: words.anyController },
          ...CONTROLLERS.map((value) => ({ value, label: names[value] ?? value })),
        ]}
        chosen={filter.controller ? CONTROLLERS.indexOf(filter.controller) + 1 : 0}
        onChange={(controller) => onChange({ ...filter, controller })}
      />
      <FilterMenu<Subject | null>
        label={words.byObject}
        choices={[
          { value: null, label: words.anyObject },
          ...[...subjects.values()].map((value) => ({ value, label: value.name })),
        ]}
        chosen={filter.subject ? [...subjects.keys()].indexOf(keyOf(filter.subject)) + 1 : 0}
        onChange={(subject) => onChange({ ...filter, subject })}
      />
      <IconButton
        size="small"
        icon={ListFilter}
        label={words.actionsOnly}
        aria-pressed={filter.actionsOnly}
        className={clsx(filter.actionsOnly && ACTIVE)}
        onClick={() => onChange({ ...filter, actionsOnly: !filter.actionsOnly })}
      />
    </>
  );
});
