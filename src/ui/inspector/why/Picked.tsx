import { LocateFixed, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Decision } from '../../../engine/history/decision';
import { formatClock } from '../../../text/format';
import { Button, IconButton } from '../../kit/Button';
import { pause, seek, showSideTab } from '../../state/commands';
import { pickDecision, unpick } from '../../state/picked';
import { useText } from '../../state/text';
import { Explained } from './Explained';

/** Goes to the decision's moment, and stays in the same tab. */
export function revisit(decision: Decision): void {
  pause();
  seek(decision.time);
  pickDecision(decision);
}

function explainNow(): void {
  unpick();
  showSideTab('inspect');
}

/** A past decision that was picked on the timeline or in the feed. */
export function Picked({ decision, inFeed }: { decision: Decision; inFeed?: boolean }): ReactNode {
  const words = useText().why;
  return (
    <section aria-label={words.label} className="px-4.5 pb-3.5">
      <div className="-mr-2 flex min-h-9 items-center text-xs text-muted *:[button]:max-lg:h-11">
        <p className="grow truncate">{words.picked}</p>
        <Button size="small" variant="ghost" icon={LocateFixed} onClick={() => revisit(decision)}>
          {words.goTo(formatClock(decision.time))}
        </Button>
        <Button size="small" variant="ghost" onClick={explainNow}>
          {words.explainNow}
        </Button>
        {inFeed && <IconButton size="small" icon={X} label={words.close} onClick={unpick} />}
      </div>
      <Explained finding={decision} />
    </section>
  );
}
