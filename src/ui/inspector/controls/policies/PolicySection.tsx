import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Manifest } from '../../../../kube/kinds';
import { isScaler, keyOfManifest, qualifiedName, targetAppOf } from '../../../../kube/manifests';
import { IconButton } from '../../../kit/Button';
import { FirstFew } from '../../../kit/FirstFew';
import { MenuItem } from '../../../kit/Menu';
import { act } from '../../../state/commands';
import { useText } from '../../../state/text';
import { AddMenu } from '../AddMenu';
import { Section, SettingRow } from '../Card';
import { PolicyEditor } from '../editors';
import type { Declared } from '../lookups';
import { removalOf } from '../manifest-changes';
import { openEditor } from '../open-editor';
import { POLICY_KINDS, type PolicyKind } from './policy-kinds';

function edit(kind: PolicyKind, existing?: Manifest): void {
  openEditor((config) => <PolicyEditor kind={kind} config={config} existing={existing} />);
}

/** Objects that belong to no one workload, autoscalers whose workload is missing among them. */
export function PolicySection({ config }: { config: Declared }): ReactNode {
  const { policy, form } = useText().controls;
  const orphans = config.manifests.filter(isScaler).filter((item) => !Object.hasOwn(config.apps, targetAppOf(item)));
  const menu = (
    <AddMenu label={policy.add}>
      {POLICY_KINDS.map((kind) => (
        <MenuItem key={kind} label={kind} help={policy.kinds[kind]} onSelect={() => edit(kind)} />
      ))}
    </AddMenu>
  );
  return (
    <Section title={policy.title} action={menu}>
      <div className="flex flex-col px-1.5 empty:hidden">
        <FirstFew>
          {POLICY_KINDS.flatMap((kind) =>
            config.manifests
              .filter((manifest) => manifest.kind === kind)
              .map((manifest) => (
                <SettingRow
                  key={keyOfManifest(manifest)}
                  label={policy.shortKinds[kind]}
                  help={policy.kinds[kind]}
                  value={qualifiedName(manifest.metadata)}
                  onClick={() => edit(kind, manifest)}
                />
              )),
          )}
        </FirstFew>
        <FirstFew>
          {orphans.map((orphan) => (
            <div key={keyOfManifest(orphan)} className="flex items-center justify-between gap-1">
              <p className="text-xs wrap-anywhere text-warning-ink">
                {policy.orphan(orphan.kind, targetAppOf(orphan))}
              </p>
              <IconButton
                size="small"
                icon={X}
                label={form.removeNamed(orphan.metadata.name)}
                onClick={() => act([removalOf(orphan)])}
              />
            </div>
          ))}
        </FirstFew>
      </div>
    </Section>
  );
}
