import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Terms } from '../glossary/Terms';
import { Button, IconButton } from '../kit/Button';
import { useText } from '../text';
import { endTour, TOUR_STEPS, useTour } from './tour';
import './tour.css';

/** A strip of its own above the panels, so it covers nothing. tour.css rings the panel that it speaks of. */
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
      className="flex shrink-0 items-center justify-center gap-x-3 border-b bg-accent-soft px-3 py-1.5"
    >
      <span className="text-xs font-semibold whitespace-nowrap text-accent-ink tabular-nums max-sm:sr-only">
        {words.position(position + 1, TOUR_STEPS.length)}
      </span>
      <p aria-live="polite" className="w-172 min-w-0">
        <Terms text={words.steps[step]} />
      </p>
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
