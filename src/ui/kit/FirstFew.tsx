import { useState, type ReactNode } from 'react';
import { useText } from '../state/text';
import { Button } from './Button';

/** For lists of unbounded length: rendering thousands of items at once would block the page. */
export function FirstFew({ children }: { children: ReactNode[] }): ReactNode {
  const { more } = useText().shell.import;
  const [shown, setShown] = useState(50);
  return (
    <>
      {children.slice(0, shown)}
      {children.length > shown && (
        <Button size="small" onClick={() => setShown(2 * shown)}>
          {more(children.length - shown)}
        </Button>
      )}
    </>
  );
}
