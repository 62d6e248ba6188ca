import type { ReactNode } from 'react';
import type { Comparison, Side } from '../../../analysis/compare';
import { configurationOf } from '../../../kubectl/export';
import type { Subject } from '../../../engine/history/decision';
import { canonicalJson } from '../../../scenario/canonical-json';
import { originOf } from '../../../kubectl/export-origin';
import type { Scenario } from '../../../scenario/scenario';
import { LineKey } from '../../charts/plot/LineKey';
import { openAsWork } from '../../files/session/open';
import { showToast } from '../../kit/overlays/toasts';
import { usePlayground } from '../../state/store';
import { pinBaseline, useAnalysis } from '../analysis-store';
import { exportChanges } from '../export-changes';
import { showMoment } from '../show-moment';
import { currentAnalysisText, useAnalysisText } from '../text';

export const SIDES = ['baseline', 'current'] as const;

export const LOOKS = {
  baseline: { color: 'var(--color-muted)', look: 'dashed' },
  current: { color: 'var(--color-accent)', look: 'solid' },
} as const;

/** A side's name, with its line style in the charts. */
export function SideName({ side }: { side: Side }): ReactNode {
  const { sides } = useAnalysisText().analysis.compare;
  return (
    <span className="inline-flex items-center gap-1.5 font-medium">
      <LineKey {...LOOKS[side]} />
      {sides[side]}
    </span>
  );
}

/** Each side is a change to its own import. */
function originOfSide(comparison: Comparison, side: Side): Scenario {
  const state = usePlayground.getState();
  const { config, scenario: compared } = comparison[side];
  if (side === 'current') return originOf(state, config.manifests, compared.duration);
  const { baseline, baselineOrigin: origin = null } = useAnalysis.getState();
  return originOf({ scenario: baseline ?? compared, past: [], origin }, config.manifests, compared.duration);
}

/** Puts that run on screen, exactly as it was compared. The other one stays pinned, so neither is lost. */
export function openSide(
  comparison: Comparison,
  side: Side,
  time = 0,
  subject: Subject = { kind: 'cluster', name: '' },
): void {
  const { scenario } = comparison[side];
  const onScreen = { ...usePlayground.getState().scenario, duration: scenario.duration };
  if (side === 'current' && canonicalJson(onScreen) === canonicalJson(scenario)) return showMoment(time, subject);
  const currentOrigin = originOfSide(comparison, 'current');
  const afterwards = (): void => {
    showMoment(time, subject);
    if (side === 'current') return;
    pinBaseline(comparison.current.scenario, currentOrigin);
    showToast({ message: currentAnalysisText().analysis.compare.swapped });
  };
  return openAsWork(scenario, afterwards, originOfSide(comparison, side));
}

export function exportSide(comparison: Comparison, side: Side): void {
  exportChanges({ before: configurationOf(originOfSide(comparison, side)), after: comparison[side].config });
}
