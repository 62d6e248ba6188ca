import { Search } from 'lucide-react';
import { Popover } from 'radix-ui';
import { useState, type ReactNode, type SyntheticEvent } from 'react';
import type { Subject } from '../../engine/history/decision';
import { useDeep } from '../hooks/use-deep';
import { Button } from '../kit/Button';
import { select } from '../store/commands';
import { usePlayground } from '../store/store';
import { useText } from '../text';
import { findByName } from './find-by-name';

function SearchForm({ onFound }: { onFound: (subject: Subject) => void }): ReactNode {
  const { stage, why } = useText();
  const [typed, setTyped] = useState('');
  const matches = usePlayground(useDeep(({ view }) => (view ? findByName(view, typed) : [])));

  function takeFirst(event: SyntheticEvent): void {
    event.preventDefault();
    if (matches[0]) onFound(matches[0]);
  }

  return (
    <form className="flex flex-col-reverse gap-1" onSubmit={takeFirst}>
      <input
        type="search"
        aria-label={stage.graph.find}
        placeholder={stage.graph.find}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        className="h-8 rounded-lg border bg-surface px-2"
      />
      {typed.trim() !== '' && matches.length === 0 && <p className="px-2 py-1 text-muted">{stage.graph.notFound}</p>}
      {matches.map((subject) => (
        <button
          key={`${subject.kind} ${subject.name}`}
          type="button"
          className="truncate rounded-md px-2 py-1 text-left hover:bg-sunken"
          onClick={() => onFound(subject)}
        >
          <span className="text-muted">{why.kinds[subject.kind]}</span> {subject.name}
        </button>
      ))}
    </form>
  );
}

export function Finder(): ReactNode {
  const { find } = useText().stage.graph;
  const [open, setOpen] = useState(false);

  function show(subject: Subject): void {
    select(subject);
    setOpen(false);
  }

  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <Button variant="ghost" size="small" icon={Search} aria-label={find} title={find} />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={find}
          side="top"
          align="end"
          sideOffset={6}
          className="z-40 w-72 animate-appear rounded-xl border bg-surface p-1.5 shadow-pop"
        >
          <SearchForm onFound={show} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
