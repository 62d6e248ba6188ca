import { useMemo, type ReactNode } from 'react';
import { formatNumber } from '../../../text/format';
import { listNodes } from '../../../worker/node-columns';
import { usePaced } from '../../state/hooks/use-paced';
import { useText } from '../../state/text';
import { Section } from './layout';
import { LIST_PACE_MS, TargetList } from './lists';

export function NodeList({ pool }: { pool: string }): ReactNode {
  const { details } = useText().shell;
  const columns = usePaced((state) => state.nodeColumns.get(pool), LIST_PACE_MS);
  const targets = useMemo(
    () =>
      (columns ? listNodes(columns) : []).map(({ name, status }) => ({
        kind: 'node' as const,
        name,
        note: details.nodeStatus[status],
      })),
    [columns, details],
  );
  if (targets.length === 0) return null;
  return (
    <Section title={details.nodes} aside={formatNumber(targets.length)}>
      <TargetList targets={targets} />
    </Section>
  );
}
