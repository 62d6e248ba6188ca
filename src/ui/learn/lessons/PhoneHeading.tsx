import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import { leaveGuide } from './GuideFrame';
import { InlineText, useWords } from './Prose';
import { useLesson } from './lesson-state';

export function PhoneHeading(): ReactNode {
  const { lesson: text } = useFullText().lessons;
  const words = useWords();
  const title = usePlayground(({ scenario }) => (scenario.lesson ?? scenario.challenge)?.title);
  const isLesson = usePlayground(({ scenario }) => scenario.lesson !== undefined);
  const { index, steps } = useLesson();
  return (
    <>
      <Button variant="ghost" icon={X} aria-label={text.leave} className="size-11 text-ink!" onClick={leaveGuide} />
      <h2 className="line-clamp-2 min-w-0 flex-1 text-base/4.5 font-semibold">
        <InlineText text={words(title ?? '')} />
      </h2>
      {isLesson && steps.length > 0 && (
        <>
          <p className="pl-2 whitespace-nowrap text-muted">{text.shortPosition(index + 1, steps.length)}</p>
          <span
            className="absolute -bottom-px left-0 h-0.5 bg-ink transition-[width]"
            style={{ width: `${(100 * (index + 1)) / steps.length}%` }}
          />
        </>
      )}
    </>
  );
}
