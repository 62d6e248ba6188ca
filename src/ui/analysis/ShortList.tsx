import { useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { useText } from '../state/text';

/** Shows the first few of its `<li>` items, and the rest on request. */
export function ShortList({ items, shown }: { items: ReactNode[]; shown: number }): ReactNode {
  const { showAll } = useText().analysis;
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <ul className="divide-y">{isOpen ? items : items.slice(0, shown)}</ul>
      {items.length > shown && (
        <Button
          size="small"
          className="self-start aria-expanded:bg-sunken"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          {showAll(items.length)}
        </Button>
      )}
    </>
  );
}
