import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Manifest } from '../../../kube/kinds';
import { isScaler, keyOfManifest, qualifiedName, targetAppOf } from '../../../kube/manifests';
import { Button, IconButton } from '../../kit/Button';
import { FirstFew } from '../../kit/FirstFew';
import { Menu, MenuItem } from '../../kit/Menu';
import { act } from '../../state/commands';
import { useFullText } from '../../state/full-text';
import { PolicyEditor } from '../controls/editors';
import { removalOf } from '../controls/manifest-changes';
import { openEditor } from '../controls/open-editor';
import { POLICY_KINDS, type PolicyKind } from '../controls/policies/policy-kinds';
import { useDeclared } from '../controls/use-declared';
import { MoreRow } from '../parts/layout';
import { KnobRow } from './knobs';

function edit(kind: PolicyKind, existing?: Manifest): void {
  openEditor((config) => <PolicyEditor kind={kind} config={config} existing={existing} />);
}

/** Objects that belong to no one workload, autoscalers whose workload is missing among them. */
export function Policies(): ReactNode {
  const { policy, form } = useFullText().controls;
  const { manifests, apps } = useDeclared();
  const orphans = manifests.filter(isScaler).filter((item) => !Object.hasOwn(apps, targetAppOf(item)));
  const trigger = (
    <Button
      variant="ghost"
      size="small"
      icon={Plus}
      aria-label={policy.add}
      className="-mr-2 gap-0.5! text-sm! text-accent-ink! max-lg:h-11"
    >
      {form.add}
    </Button>
  );
  return (
    <>
      <KnobRow text={{ label: policy.title }}>
        <Menu trigger={trigger} align="end">
          {POLICY_KINDS.map((kind) => (
            <MenuItem key={kind} label={kind} help={policy.kinds[kind]} onSelect={() => edit(kind)} />
          ))}
        </Menu>
      </KnobRow>
      <FirstFew>
        {POLICY_KINDS.flatMap((kind) =>
          manifests
            .filter((manifest) => manifest.kind === kind)
            .map((manifest) => (
              <MoreRow
                key={keyOfManifest(manifest)}
                label={policy.shortKinds[kind]}
                value={qualifiedName(manifest.metadata)}
                onClick={() => edit(kind, manifest)}
              />
            )),
        )}
      </FirstFew>
      <FirstFew>
        {orphans.map((orphan) => (
          <div key={keyOfManifest(orphan)} className="flex items-center justify-between gap-1">
            <p className="text-xs wrap-anywhere text-warning-ink">{policy.orphan(orphan.kind, targetAppOf(orphan))}</p>
            <IconButton
              size="small"
              icon={X}
              label={form.removeNamed(orphan.metadata.name)}
              onClick={() => act([removalOf(orphan)])}
            />
          </div>
        ))}
      </FirstFew>
    </>
  );
}
