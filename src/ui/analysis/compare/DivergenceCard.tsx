import type { ReactNode } from 'react';
import type { Comparison } from '../../../analysis/compare';
import { explain } from '../../../text/explain/explain';
import { formatClock } from '../../../text/format';
import { Button } from '../../kit/Button';
import { ControllerBadge } from '../../kit/ControllerBadge';
import { Section } from '../parts';
import { useAnalysisText } from '../text';
import { openSide, SideName, SIDES } from './sides';

export function DivergenceCard({ comparison }: { comparison: Comparison }): ReactNode {
  const t = useAnalysisText();
  const { compare, show } = t.analysis;
  const { divergence } = comparison;
  if (!divergence) {
    return (
      <Section title={compare.neverPart}>
        <p className="text-muted">{compare.neverPartHelp}</p>
      </Section>
    );
  }
  const clock = formatClock(divergence.time);
  const subject = (divergence.current ?? divergence.baseline)?.subject;
  return (
    <Section title={compare.divergence(clock)}>
      <div className="grid gap-3 sm:grid-cols-2">
        {SIDES.map((side) => {
          const finding = divergence[side];
          return (
            <div key={side} data-side={side} className="flex min-w-0 flex-col gap-1.5">
              <div className="flex items-center gap-2">
                <SideName side={side} />
                {finding && <ControllerBadge controller={finding.controller} />}
                <Button
                  size="small"
                  aria-label={`${show(clock)}: ${compare.sides[side]}`}
                  onClick={() => openSide(comparison, side, divergence.time, subject)}
                >
                  {show(clock)}
                </Button>
              </div>
              <p className="wrap-anywhere">{finding ? explain(finding, t).sentence : compare.didNothing}</p>
            </div>
          );
        })}
      </div>
    </Section>
  );
}
