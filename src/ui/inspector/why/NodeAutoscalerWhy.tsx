import { partition } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { Finding } from '../../../engine/history/decision';
import type { Inspection } from '../../../worker/protocol';
import { usePaced } from '../../state/hooks/use-paced';
import { REFRESH_MS, Why } from './Why';

/** What the CA or NAP makes of the Pending pods, or else what it did last, and then its state. */
export function NodeAutoscalerWhy({ controller }: { controller: 'CA' | 'NAP' }): ReactNode {
  const latest = usePaced(
    ({ decisions, time }) => decisions.findLast((made) => made.time <= time && made.controller === controller),
    REFRESH_MS,
  );
  function findings({ pending, findings: state }: Inspection): Finding[] {
    const own = pending.filter((finding) => finding.controller === controller);
    // A scale-up says more than the wait of one pod does.
    const [scaleUps, others] = partition(own, ({ evidence }) => evidence.kind === 'ca.scaleUp');
    if (scaleUps.length > 0) return [...scaleUps, ...state];
    return [...(others.length === 0 && latest ? [latest] : others), ...state];
  }
  return (
    <Why
      findings={findings}
      events={controller === 'CA' ? ['podsReady', 'nodesReady', 'nodeRemoval', 'caScan'] : ['podsReady', 'caScan']}
    />
  );
}
