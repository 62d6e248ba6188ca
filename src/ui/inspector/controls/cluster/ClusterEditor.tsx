import type { ReactNode } from 'react';
import type { ConfigView } from '../../../../engine/views/views';
import { GPUS } from '../../../../gke/machines';
import { kubernetesVersionOf, PARAMETER_GROUPS, RULE_SETS } from '../../../../gke/rules';
import { REGIONS } from '../../../../gke/zones';
import { PROFILES } from '../../../../scenario/cluster-spec';
import { checkClusterSettings } from '../../../../scenario/validate';
import type { Catalog } from '../../../../text/catalog';
import { FormDialog } from '../../../kit/form/FormDialog';
import { Scope, useField } from '../../../kit/form/context';
import { diffFields, isEmpty } from '../../../kit/form/diff';
import { NumberField, SelectField, TextField, WordsField } from '../../../kit/form/fields';
import { Disclosure, Group, Row } from '../../../kit/form/groups';
import { refused, refusedAt, type SubmitResult } from '../../../kit/form/submit-result';
import { Checkbox } from '../../../kit/inputs';
import { useFullText } from '../../../state/full-text';
import { zoneMistake, zoneSuggestions } from '../zones';
import { ParameterFields } from './ParameterFields';

function buildCluster(draft: unknown, config: ConfigView, t: Catalog): SubmitResult {
  const { settings } = config;
  const checked = checkClusterSettings(draft);
  if (!checked.ok) return refused(checked.problems, t);
  if (!checked.value.zones) return refusedAt(['zones'], t.controls.cluster.needsZone);
  const mistake = zoneMistake(checked.value.zones, checked.value.zones[0] ?? '', config, t);
  if (mistake) return refusedAt(['zones'], mistake);
  const patch = diffFields(settings, { resourceLimits: {}, parameters: {}, ...checked.value });
  return { ok: true, changes: isEmpty(patch) ? [] : [{ cluster: patch }] };
}

/** On GKE, resource limits are part of auto-provisioning and are removed with it. */
function ProvisioningFields({ zones }: { zones: string[] }): ReactNode {
  const { cluster } = useFullText().controls;
  const enabled = useField('autoProvisioning');
  const limits = useField('resourceLimits');
  function toggle(on: boolean): void {
    enabled.set(on);
    if (!on) limits.set({});
  }
  return (
    <>
      <Checkbox text={cluster.autoProvisioning} checked={enabled.value === true} onChange={toggle} />
      {enabled.value === true && (
        <WordsField at="autoProvisioningZones" text={cluster.autoProvisioningZones} placeholder={zones.join(', ')} />
      )}
    </>
  );
}

/** Autopilot decides these itself. */
function StandardFields({ zones }: { zones: string[] }): ReactNode {
  const { cluster, form } = useFullText().controls;
  return (
    <>
      <ProvisioningFields zones={zones} />
      <Group text={cluster.limits}>
        <Scope at="resourceLimits">
          <Row>
            <NumberField at="cpu" text={cluster.cpuLimit} placeholder={form.none} />
            <TextField at="memory" text={cluster.memoryLimit} placeholder={form.none} />
          </Row>
          <Disclosure label={cluster.gpuLimits}>
            <Row>
              {GPUS.map(({ type }) => (
                <NumberField key={type} at={[type]} text={cluster.gpuLimit(type)} placeholder={form.notSet} />
              ))}
            </Row>
          </Disclosure>
        </Scope>
      </Group>
    </>
  );
}

function GeneralFields({ zones }: { zones: string[] }): ReactNode {
  const { controls, gke } = useFullText();
  const { cluster } = controls;
  const isStandard = useField('mode').value !== 'autopilot';
  const chosen = useField('rules').value;
  const usualVersion = kubernetesVersionOf({ rules: RULE_SETS.find((id) => id === chosen) });
  return (
    <>
      {isStandard && <StandardFields zones={zones} />}
      <Row>
        {isStandard && <SelectField at="profile" text={cluster.profile} options={PROFILES} />}
        <SelectField at="rules" text={cluster.rules} options={RULE_SETS} />
        <TextField at="kubernetesVersion" text={cluster.version} placeholder={usualVersion} />
      </Row>
      <WordsField at="zones" text={cluster.zones} suggestions={zoneSuggestions(zones)} />
      <SelectField at="region" text={gke.region} options={[{ value: '', label: gke.regionOfZones }, ...REGIONS]} />
    </>
  );
}

export function ClusterEditor({
  config,
  page,
}: {
  config: ConfigView;
  page?: keyof typeof PARAMETER_GROUPS;
}): ReactNode {
  const t = useFullText();
  const { cluster } = t.controls;
  const labels: Record<string, string> = cluster.pages;
  const parameterPages = Object.entries(PARAMETER_GROUPS).map(([id, group]) => ({
    id,
    label: labels[id] ?? id,
    content: <ParameterFields group={group} />,
  }));
  return (
    <FormDialog
      wide
      title={cluster.title}
      description={cluster.help}
      initial={config.settings}
      build={(draft) => buildCluster(draft, config, t)}
      firstPage={page}
      pages={[
        { id: 'general', label: cluster.pages.general, content: <GeneralFields zones={config.settings.zones} /> },
        ...parameterPages,
      ]}
    />
  );
}
