import type { ReactNode } from 'react';
import type { FlowView } from '../../../engine/views/views';
import { formatNumber } from '../../../text/format';
import { select } from '../../state/commands';
import { usePaced } from '../../state/hooks/use-paced';
import { callTarget } from '../../state/targets';
import { useFullText } from '../../state/full-text';
import { MoreRow } from './layout';
import { LIST_PACE_MS } from './lists';

const NO_FLOWS: FlowView[] = [];

export const useFlows = (): FlowView[] => usePaced(({ view }) => view?.flows ?? NO_FLOWS, LIST_PACE_MS);

/** Each row selects its call. */
export function CallList({ calls }: { calls: { from: string; to: string }[] }): ReactNode {
  const { requestsUnit } = useFullText().controls.load;
  const flows = useFlows();
  return calls.map(({ from, to }) => {
    const rate = flows.reduce((sum, flow) => sum + (flow.from === from && flow.to === to ? flow.rate : 0), 0);
    const target = callTarget(from, to);
    return (
      <MoreRow
        key={target.name}
        label={`${from} → ${to}`}
        value={`${formatNumber(rate)} ${requestsUnit}`}
        onClick={() => select(target)}
      />
    );
  });
}
