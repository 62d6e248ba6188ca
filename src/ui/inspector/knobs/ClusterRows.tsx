import type { ReactNode } from 'react';
import { formatDollars } from '../../../text/format';
import { usePaced } from '../../state/hooks/use-paced';
import { useText } from '../../state/text';
import { editCluster } from '../controls/edit';
import { StartEditor } from '../controls/editors';
import { openEditor } from '../controls/open-editor';
import { Facts, Fold, MoreRow } from '../parts/layout';
import { formatAmounts, LIST_PACE_MS } from '../parts/lists';
import type { SettingsProps } from './ClusterKnobs';
import { LimitKnobs } from './NodeAutoscalerKnobs';
import { Policies } from './Policies';

export function Totals(): ReactNode {
  const { details } = useText().shell;
  const totals = usePaced(({ view }) => view?.totals, LIST_PACE_MS);
  if (!totals) return null;
  return (
    <Facts
      facts={[
        [details.capacity, formatAmounts(totals.capacity)],
        [details.allocatable, formatAmounts(totals.allocatable)],
        [details.requested, formatAmounts(totals.requested)],
        [details.used, formatAmounts(totals.used)],
        [details.cost, details.perHour(formatDollars(totals.costPerHour))],
        [details.costSoFar, formatDollars(totals.cost)],
      ]}
    />
  );
}

export function ClusterRows({ settings }: SettingsProps): ReactNode {
  const t = useText();
  const { cluster } = t.controls;
  return (
    <>
      <LimitKnobs settings={settings} />
      <MoreRow label={t.inspector.more.cluster} value={settings.kubernetesVersion} onClick={() => editCluster()} />
      <MoreRow
        label={cluster.parameters.label}
        value={cluster.changed(Object.keys(settings.parameters).length)}
        onClick={() => editCluster('world')}
      />
      <MoreRow label={cluster.start.label} onClick={() => openEditor(() => <StartEditor />)} />
      <Fold label={t.inspector.totals}>
        <Totals />
      </Fold>
      <Policies />
    </>
  );
}
