import type { ReactNode } from 'react';
import type { Finding } from '../../../engine/history/decision';
import type { Forecast } from '../../../engine/views/forecast';
import type { Inspection } from '../../../worker/protocol';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground, type PlaygroundState } from '../../state/store';
import { useText } from '../../state/text';
import { isSameSubject } from '../../state/view-selectors';
import { Hint, Section } from '../parts/layout';
import { Answer } from './Answer';
import { Decided, Explained } from './Explained';
import { findRescale } from './rescale';
import { When } from './When';

/** While playing, live figures change this often. */
export const REFRESH_MS = 250;

/** Null until the engine has answered for the selection. */
export const inspectionOf = ({ inspection, selection }: PlaygroundState): Inspection | null =>
  inspection && isSameSubject(inspection.subject, selection) ? inspection : null;

interface WhyProps {
  /** The findings to show. By default, all of the subject's. */
  findings?: (inspection: Inspection) => Finding[];
  /** Those that are about the target itself, and so come first. By default, the most significant one. */
  leads?: (finding: Finding) => boolean;
  /** The events to forecast, of which the first that is coming is shown. By default, the most significant one. */
  events?: Forecast['event'][];
  /** Shown if there is no finding. */
  empty?: string;
}

/** The selection's findings, with what happens next after the leading ones. */
export function Why({ findings: pick, leads, events, empty }: WhyProps): ReactNode {
  const words = useText().why;
  const inspection = usePaced(inspectionOf, REFRESH_MS);
  const decisions = usePaced((state) => state.decisions, REFRESH_MS);
  // The subject may not exist yet: the engine has not reached the time or applied the action.
  const isBehind = usePlayground(({ unconfirmed, seekingTo }) => unconfirmed.length > 0 || seekingTo !== null);
  const findings = inspection ? (pick?.(inspection) ?? inspection.findings) : [];
  const own = leads ? findings.filter(leads) : [];
  const first = own[0] ?? findings[0];
  const rescale = first && findRescale(first, decisions);
  const leading = rescale ? [] : own.length > 0 ? own : findings.slice(0, 1);
  const others = [...new Set([...own, ...findings])].filter((finding) => !leading.includes(finding));
  const forecasts = inspection?.forecasts ?? [];
  const [next] = events?.flatMap((wanted) => forecasts.filter(({ event }) => event === wanted)) ?? forecasts;
  const hint = inspection && findings.length === 0 && !isBehind && (inspection.exists ? empty : words.absent);
  const explained = (finding: Finding, index: number): ReactNode => (
    <Section key={index}>
      <Explained finding={finding} live={!('id' in finding)} answered={rescale !== undefined && finding === first} />
    </Section>
  );
  return (
    <Answer>
      <Section>{hint && <Hint>{hint}</Hint>}</Section>
      <Section>{rescale && <Decided decision={rescale} />}</Section>
      {leading.map(explained)}
      {next && <When forecast={next} />}
      {others.map(explained)}
    </Answer>
  );
}
