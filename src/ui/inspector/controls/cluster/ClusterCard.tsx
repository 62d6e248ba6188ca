import { memo, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { ConfigView } from '../../../../engine/views/views';
import { GI, toMilli, toUnits } from '../../../../kube/quantity';
import { ControllerBadge } from '../../../kit/ControllerBadge';
import { usePaced } from '../../../state/hooks/use-paced';
import { useText } from '../../../state/text';
import { ActionChip } from '../ActionChip';
import { Card, ChipRow, SettingRow } from '../Card';
import { ClusterEditor, StartEditor } from '../editors';
import { openEditor } from '../open-editor';
import { FaultMenu } from './faults';

const edit = (): void => openEditor((config) => <ClusterEditor config={config} />);

type Props = Pick<ConfigView, 'settings'>;

function Usage({ settings }: Props): ReactNode {
  const { cluster } = useText().controls;
  const { cpuMilli = 0, memoryBytes = 0 } = usePaced(useShallow(({ view }) => view?.totals.capacity)) ?? {};
  const { cpu, memory } = settings.resourceLimits;
  return [
    cluster.cpuUsage(cpuMilli / 1000, cpu === undefined ? null : toMilli(cpu) / 1000),
    cluster.memoryUsage(memoryBytes / GI, memory === undefined ? null : toUnits(memory) / GI),
  ].join(' · ');
}

export const ClusterCard = memo(function ClusterCard({ settings }: Props): ReactNode {
  const { cluster } = useText().controls;
  return (
    <Card
      subject={{ kind: 'cluster', name: '' }}
      title={cluster.name}
      subtitle={<Usage settings={settings} />}
      badges={settings.autoProvisioning && <ControllerBadge controller="NAP" />}
    >
      <ChipRow>
        <ActionChip text={cluster.settings} does={edit} />
        <ActionChip text={cluster.start} does={() => openEditor(() => <StartEditor />)} />
        <FaultMenu />
      </ChipRow>
      <div className="flex flex-col">
        <SettingRow
          {...cluster.autoProvisioning}
          value={settings.autoProvisioning ? cluster.on : cluster.off}
          onClick={edit}
        />
        <SettingRow {...cluster.profile} value={settings.profile} onClick={edit} />
        <SettingRow {...cluster.rules} value={settings.rules} onClick={edit} />
        {settings.kubernetesVersion && (
          <SettingRow {...cluster.version} value={settings.kubernetesVersion} onClick={edit} />
        )}
        <SettingRow
          {...cluster.parameters}
          value={cluster.changed(Object.keys(settings.parameters).length)}
          onClick={() => openEditor((config) => <ClusterEditor config={config} page="world" />)}
        />
      </div>
    </Card>
  );
});
