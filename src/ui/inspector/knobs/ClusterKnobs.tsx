import type { ReactNode } from 'react';
import type { ConfigView } from '../../../engine/views/views';
import { MODES } from '../../../gke/autopilot-classes';
import { PROFILES } from '../../../scenario/cluster-spec';
import { logError } from '../../state/errors';
import { useText } from '../../state/text';
import { ChoiceKnob, ChoiceRow, SwitchKnob } from './knobs';

export type SettingsProps = Pick<ConfigView, 'settings'>;

export function ModeKnob({ settings }: SettingsProps): ReactNode {
  return (
    <ChoiceRow
      text={useText().gke.mode}
      value={settings.mode ?? 'standard'}
      options={MODES}
      onChoose={() => void import('./convert-mode').then(({ convertMode }) => convertMode(), logError)}
    />
  );
}

/** On GKE, resource limits are part of auto-provisioning and are removed with it. */
export function ProvisioningKnob({ settings }: SettingsProps): ReactNode {
  const { cluster } = useText().controls;
  if (settings.mode === 'autopilot') return null;
  const limits = Object.keys(settings.resourceLimits);
  const removal = limits.length > 0 && { resourceLimits: Object.fromEntries(limits.map((name) => [name, null])) };
  return (
    <SwitchKnob
      text={cluster.autoProvisioning}
      on={settings.autoProvisioning}
      change={(on) => ({ cluster: { autoProvisioning: on, ...(!on && removal) } })}
    />
  );
}

export function ProfileKnob({ settings }: SettingsProps): ReactNode {
  const { cluster } = useText().controls;
  if (settings.mode === 'autopilot') return null;
  return (
    <ChoiceKnob
      text={cluster.profile}
      value={settings.profile}
      options={PROFILES}
      change={(profile) => ({ cluster: { profile } })}
    />
  );
}
