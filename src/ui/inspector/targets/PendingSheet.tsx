import { SquareDashed } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatNumber } from '../../../text/format';
import { usePaced } from '../../state/hooks/use-paced';
import { useText } from '../../state/text';
import { Section } from '../parts/layout';
import { formatAmounts, LIST_PACE_MS, TargetList } from '../parts/lists';
import { Head, IconMark } from '../parts/Sheet';
import { Why } from '../why/Why';

export function PendingSheet(): ReactNode {
  const { inspector, shell } = useText();
  const view = usePaced((state) => state.view, LIST_PACE_MS);
  const pods = view?.pendingPods ?? [];
  const count = view?.totals.pendingPods ?? 0;
  return (
    <>
      <Head mark={<IconMark icon={SquareDashed} />} title={inspector.titles.pending} about={inspector.about.pending} />
      <Why
        findings={({ pending }) => pending}
        events={count > 0 ? ['podsReady', 'caScan'] : []}
        empty={inspector.nonePending}
      />
      {pods.length > 0 && (
        <Section
          title={shell.details.pods}
          aside={pods.length < count ? shell.details.outOf(pods.length, count) : formatNumber(count)}
        >
          <TargetList
            targets={pods.map(({ name, app, requested }) => ({
              kind: 'pod',
              name,
              app,
              note: formatAmounts(requested),
            }))}
          />
        </Section>
      )}
    </>
  );
}
