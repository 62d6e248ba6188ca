import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { recap } from '../../../text/explain/recap';
import { Button, IconButton } from '../../kit/Button';
import { Terms } from '../../kit/glossary/Terms';
import { usePaced } from '../../state/hooks/use-paced';
import { useText } from '../../state/text';
import { endTour, TOUR_STEPS, useTour } from './tour';
import './tour.css';

/** The first example's spike ends within seconds, so a summary stays on screen. */
function Recap(): ReactNode {
  const t = useText();
  const story = usePaced(({ decisions, time }) => recap(decisions, time, t));
  return (
    <p className="max-md:min-h-[3lh]">
      <b className="mr-1.5 font-semibold text-accent-ink">{t.workshop.tour.recap.title}</b> <Terms text={story} />
    </p>
  );
}

/** A strip above the panels, so that it covers nothing. tour.css highlights the panel that it describes. */
export function TourStrip(): ReactNode {
  const words = useText().workshop.tour;
  const position = useTour((tour) => tour.position) ?? -1;
  const step = TOUR_STEPS[position];
  if (!step) return null;
  const isLast = position === TOUR_STEPS.length - 1;
  return (
    <aside
      aria-label={words.title}
      data-tour={step}
      className="flex shrink-0 items-center justify-center gap-x-3 border-b bg-accent-soft px-3 py-1"
    >
      <span className="text-xs font-semibold whitespace-nowrap text-accent-ink tabular-nums max-sm:sr-only">
        {words.position(position + 1, TOUR_STEPS.length)}
      </span>
      <div className="w-200 min-w-0">
        <p aria-live="polite">
          <Terms text={words.steps[step]} />
        </p>
        <Recap />
      </div>
      <Button
        size="small"
        className="min-w-18"
        onClick={isLast ? endTour : () => useTour.setState({ position: position + 1 })}
      >
        {isLast ? words.done : words.next}
      </Button>
      <IconButton size="small" icon={X} label={words.skip} onClick={endTour} />
    </aside>
  );
}
