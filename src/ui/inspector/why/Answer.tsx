import { useEffect, useRef, type ReactNode } from 'react';
import type { Decision } from '../../../engine/history/decision';
import { onDemand } from '../../kit/on-demand';
import { useGuessing, usePointed } from '../../state/guide';
import { usePicked } from '../../state/picked';
import { useText } from '../../state/text';
import { Hint, Section } from '../parts/layout';

const Picked = onDemand(async () => (await import('./Picked')).Picked);

/** The place of the Why. A picked decision takes it, and an open question hides it. */
export function Answer({ children }: { children: ReactNode }): ReactNode {
  const t = useText();
  const guessing = useGuessing((state) => state.guessing);
  const picked = usePicked((state) => state.decision);
  const pointedAt = usePointed(({ point }) => point?.kind === 'why');
  const start = useRef<HTMLDivElement>(null);
  const wanted: Decision | boolean = !guessing && (picked ?? pointedAt);
  useEffect(() => {
    if (wanted) start.current?.scrollIntoView({ block: 'nearest' });
  }, [wanted]);
  if (guessing) {
    return (
      <Section>
        <Hint>{t.why.noPeeking}</Hint>
      </Section>
    );
  }
  return (
    <div className="relative">
      {/* The part that must be in sight. Scrolling to the whole would push the knobs out for no need. */}
      <div ref={start} className="pointer-events-none absolute h-56 max-h-full w-px" />
      {picked ? (
        <div className="border-t">
          <Picked key={picked.id} decision={picked} />
        </div>
      ) : (
        <section aria-label={t.why.label}>{children}</section>
      )}
    </div>
  );
}
