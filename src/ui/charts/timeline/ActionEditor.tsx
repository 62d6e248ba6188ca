import { LocateFixed, Trash2 } from 'lucide-react';
import { useId, useState, type ReactNode, type SyntheticEvent } from 'react';
import { LIMITS } from '../../../kube/schema/limits';
import { overLimit } from '../../../kube/schema/problem';
import type { Action } from '../../../scenario/actions';
import { describeChange } from '../../../text/explain/explain';
import { describeCause } from '../../../text/explain/input';
import { formatClock } from '../../../text/format';
import { Button, IconButton } from '../../kit/Button';
import { deleteAction, moveAction, seek } from '../../state/commands';
import { useFullText } from '../../state/full-text';
import { parseTypedTime } from './typed-time';

export function ActionEditor({ action, index }: { action: Action; index: number }): ReactNode {
  const t = useFullText();
  const words = t.stage.timeline;
  const shownTime = formatClock(action.at);
  const [typed, setTyped] = useState(shownTime);
  const [refused, setRefused] = useState<string | null>(null);
  const errorId = useId();

  function move(event: SyntheticEvent): void {
    event.preventDefault();
    const at = parseTypedTime(typed);
    const isTooLate = at !== null && at > LIMITS.seconds;
    setRefused(at === null ? words.badTime : isTooLate ? describeCause(overLimit('seconds'), t) : null);
    if (at !== null && !isTooLate) moveAction(index, at);
  }

  return (
    <form className="grid gap-1.5" onSubmit={move}>
      <p className="wrap-anywhere">
        <span className="block text-2xs text-muted">{action.by === 'user' ? words.byUser : words.scripted}</span>
        {describeChange(action, t)}
      </p>
      <div className="flex items-center gap-1.5">
        <input
          aria-label={words.time}
          aria-invalid={refused !== null}
          aria-describedby={refused ? errorId : undefined}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          className="h-6 w-20 rounded-md border bg-surface px-2 text-xs tabular-nums aria-invalid:border-danger"
        />
        <Button type="submit" size="small" className="mr-auto" disabled={typed === shownTime}>
          {words.move}
        </Button>
        <IconButton size="small" icon={LocateFixed} label={words.goTo} onClick={() => seek(action.at)} />
        <IconButton size="small" icon={Trash2} label={words.remove} onClick={() => deleteAction(index)} />
      </div>
      {refused && (
        <p id={errorId} role="alert" className="text-xs text-danger-ink">
          {refused}
        </p>
      )}
    </form>
  );
}
