import type { ReactNode } from 'react';
import { fieldsAt } from '../../../../kube/schema/plain-data';
import { DEFAULT_UPGRADE, UPGRADE_STRATEGIES } from '../../../../scenario/upgrade-settings';
import { useField } from '../../../kit/form/context';
import { NumberField } from '../../../kit/form/fields';
import { Row } from '../../../kit/form/groups';
import { Select } from '../../../kit/inputs';
import { useText } from '../../../state/text';

export function UpgradeFields(): ReactNode {
  const { gke } = useText();
  const { value, set } = useField('upgradeSettings');
  const { strategy, batchPercentage } = fieldsAt(value);
  const batch = batchPercentage === undefined ? 'batchNodeCount' : 'batchPercentage';
  const isBlueGreen = strategy === 'BLUE_GREEN';
  const fields = isBlueGreen
    ? ([batch, 'batchSoakDuration', 'nodePoolSoakDuration'] as const)
    : (['maxSurge', 'maxUnavailable'] as const);
  return (
    <>
      <Select
        text={gke.strategy}
        options={UPGRADE_STRATEGIES}
        value={isBlueGreen ? 'BLUE_GREEN' : 'SURGE'}
        onChange={(chosen) => set(chosen === 'SURGE' ? undefined : { strategy: chosen })}
      />
      <Row>
        {fields.map((field) => (
          <NumberField
            key={field}
            at={['upgradeSettings', field]}
            text={gke[field]}
            placeholder={field === 'batchPercentage' ? undefined : String(DEFAULT_UPGRADE[field])}
          />
        ))}
      </Row>
    </>
  );
}
