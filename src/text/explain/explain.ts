import type { Evidence, Finding } from '../../engine/history/decision';
import type { Catalog } from '../catalog';
import type { Explanation } from '../explanation';
import { formatClock } from '../format';
import { explainCa } from './ca';
import { explainHpa } from './hpa';
import { explainScheduler } from './scheduler';
import { explainVolume } from './volumes';
import { explainVpa } from './vpa';
import { explainWorld } from './world';

export { describeChange } from './world-change';

function isOf<Area extends string>(
  finding: Finding,
  area: Area,
): finding is Finding<Extract<Evidence, { kind: `${Area}.${string}` }>> {
  return finding.evidence.kind.startsWith(`${area}.`);
}

export function explain(finding: Finding, t: Catalog): Explanation {
  if (isOf(finding, 'hpa')) return explainHpa(finding, t);
  if (isOf(finding, 'vpa')) return explainVpa(finding, t);
  if (isOf(finding, 'ca') || isOf(finding, 'nap')) return explainCa(finding, t);
  if (isOf(finding, 'scheduler')) return explainScheduler(finding, t);
  if (isOf(finding, 'volume')) return explainVolume(finding.evidence, t);
  if (isOf(finding, 'world')) return explainWorld(finding, t);
  throw new Error(`No explanation for ${finding.evidence.kind}`);
}

/** The Why panel's text for a finding, without its figures, as one paragraph. */
export function explanationText(finding: Finding, t: Catalog): string {
  const { sentence, formula, steps = [], table, phases = [], remedies = [] } = explain(finding, t);
  const rows = table?.rows.map(({ cells }) =>
    t.common.enumerated(cells.map((cell, index) => `${table.columns[index]}: ${cell}`)),
  );
  const parts = [
    sentence,
    ...(formula ? [formula] : []),
    ...steps.map(({ text, until }) => (until === undefined ? text : t.common.until(text, formatClock(until)))),
    ...(rows ?? []),
    ...phases.filter(({ seconds }) => seconds > 0).map(({ label, seconds }) => `${label}: ${t.common.span(seconds)}`),
    ...remedies.map(({ text }) => t.common.remedy(text)),
  ];
  return t.common.sentences(parts.map(t.common.asSentence));
}
