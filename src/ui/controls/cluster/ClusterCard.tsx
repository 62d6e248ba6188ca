import type { ReactNode } from 'react';
import type { ConfigView } from '../../../engine/views/views';
import { GI, toMilli, toUnits } from '../../../kube/quantity';
import { ControllerBadge } from '../../kit/ControllerBadge';
import { usePlayground } from '../../store/store';
import { useText } from '../../text';
import { ActionChip } from '../ActionChip';
import { Card, ChipRow, SettingRow } from '../Card';
import { openEditor } from '../open-editor';
import { ClusterEditor, StartEditor } from '../editors';
import { FaultMenu } from './faults';

const edit = (): void => openEditor((config) => <ClusterEditor config={config} />);

export function ClusterCard({ config: { settings } }: { config: ConfigView }): ReactNode {
  const { cluster } = useText().controls;
  const cpuMilli = usePlayground(({ view }) => view?.totals.capacity.cpuMilli ?? 0);
  const memoryBytes = usePlayground(({ view }) => view?.totals.capacity.memoryBytes ?? 0);
  const { cpu, memory } = settings.resourceLimits;
  const usage = [
    cluster.cpuUsage(cpuMilli / 1000, cpu === undefined ? null : toMilli(cpu) / 1000),
    cluster.memoryUsage(memoryBytes / GI, memory === undefined ? null : toUnits(memory) / GI),
  ];
  return (
    <Card
      subject={{ kind: 'cluster', name: '' }}
      title={cluster.name}
      subtitle={usage.join(' · ')}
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
        <SettingRow
          {...cluster.parameters}
          value={cluster.changed(Object.keys(settings.parameters).length)}
          onClick={() => openEditor((config) => <ClusterEditor config={config} page="world" />)}
        />
      </div>
    </Card>
  );
}
