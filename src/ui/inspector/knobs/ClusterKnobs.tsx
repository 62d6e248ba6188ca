import type { ReactNode } from 'react';
import type { ConfigView } from '../../../engine/views/views';
import { PROFILES } from '../../../scenario/cluster-spec';
import { useText } from '../../state/text';
import { ChoiceKnob, SwitchKnob } from './knobs';

export type SettingsProps = Pick<ConfigView, 'settings'>;

/** On GKE, resource limits are part of auto-provisioning and are removed with it. */
export function ProvisioningKnob({ settings }: SettingsProps): ReactNode {
  const limits = Object.keys(settings.resourceLimits);
  const removal = limits.length > 0 && { resourceLimits: Object.fromEntries(limits.map((name) => [name, null])) };
  return (
    <SwitchKnob
      text={useText().controls.cluster.autoProvisioning}
      on={settings.autoProvisioning}
      change={(on) => ({ cluster: { autoProvisioning: on, ...(!on && removal) } })}
    />
  );
}

export function ProfileKnob({ settings }: SettingsProps): ReactNode {
  const { cluster } = useText().controls;
  return (
    <ChoiceKnob
      text={cluster.profile}
      value={settings.profile}
      options={PROFILES}
      change={(profile) => ({ cluster: { profile } })}
    />
  );
}
