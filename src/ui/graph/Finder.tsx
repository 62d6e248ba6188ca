import { Search } from 'lucide-react';
import { Popover } from 'radix-ui';
import { use, useCallback, useState, type ReactNode, type SyntheticEvent } from 'react';
import type { Match } from '../../worker/find-by-name';
import { Button } from '../kit/Button';
import { select } from '../state/commands';
import { askEngine } from '../state/engine';
import { useAnswer, type Question } from '../state/hooks/use-answer';
import { useText } from '../state/text';
import { Reveal } from './reveal';

function SearchForm({ onFound }: { onFound: (match: Match) => void }): ReactNode {
  const { stage, why } = useText();
  const [typed, setTyped] = useState('');
  const question = useCallback<Question<Match[]>>((engine) => engine.find(typed), [typed]);
  const matches = useAnswer(question) ?? [];

  function takeFirst(event: SyntheticEvent): void {
    event.preventDefault();
    // The list may still be the result of an earlier query.
    void askEngine(question).then((found) => found?.[0] && onFound(found[0]));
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
      {matches.map(({ subject, place }) => (
        <button
          key={`${subject.kind} ${subject.name}`}
          type="button"
          className="truncate rounded-md px-2 py-1 text-left hover:bg-sunken"
          onClick={() => onFound({ subject, place })}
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

  const reveal = use(Reveal);

  function show({ subject, place }: Match): void {
    select(subject);
    if (place) reveal(place);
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
