import type { ReactNode } from 'react';
import { GI, toUnits } from '../../../kube/quantity';
import { formatDollars } from '../../../text/format';
import { useFullText } from '../../state/full-text';
import { usePlayground } from '../../state/store';
import { usePaced } from '../../state/hooks/use-paced';
import { useText } from '../../state/text';
import { editCluster } from '../controls/edit';
import { StartEditor } from '../controls/editors';
import { openEditor } from '../controls/open-editor';
import { Facts, Fold, MoreRow, Section } from '../parts/layout';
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

/** The machines' sizes against the cluster's limits, if it has any. */
export function LimitsInUse(): ReactNode {
  const { shell, controls } = useFullText();
  const { cpu, memory } = usePlayground(({ config }) => config?.settings.resourceLimits) ?? {};
  const capacity = usePaced(({ view }) => view?.totals.capacity, LIST_PACE_MS);
  if (!capacity || (cpu ?? memory) === undefined) return null;
  const { cpuLimit, memoryLimit } = controls.cluster;
  const outOf = (used: number, limit: number, unit: string): string => `${shell.details.outOf(used, limit)} ${unit}`;
  return (
    <Section>
      <Facts
        facts={[
          [cpuLimit.label, cpu !== undefined && outOf(capacity.cpuMilli / 1000, toUnits(cpu), 'vCPU')],
          [memoryLimit.label, memory !== undefined && outOf(capacity.memoryBytes / GI, toUnits(memory) / GI, 'GiB')],
        ]}
      />
    </Section>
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
