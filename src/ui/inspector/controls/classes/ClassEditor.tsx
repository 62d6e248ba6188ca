import type { ReactNode } from 'react';
import type { ConfigView } from '../../../../engine/views/views';
import { MACHINE_FAMILIES, MACHINES } from '../../../../gke/machines';
import type { ComputeClass } from '../../../../kube/manifests';
import { CLASS_TEXT } from '../../../../text/class-catalog';
import { useField } from '../../../kit/form/context';
import { NumberField, SelectField, SwitchField, TextField } from '../../../kit/form/fields';
import { Disclosure, ListField, Row } from '../../../kit/form/groups';
import { Select } from '../../../kit/inputs';
import { useFullText } from '../../../state/full-text';
import { useLanguage } from '../../../state/text';
import { ManifestEditor, NameFields } from '../ManifestEditor';
import { newManifest } from '../manifest-changes';

const KIND = 'ComputeClass';
const MACHINE_TYPES = MACHINES.map(({ name }) => name);
const FIRST_SPEC = {
  priorities: [true, false].map((spot) => ({ machineFamily: 'e2', spot })),
  nodePoolAutoCreation: { enabled: true },
};

function PriorityFields({ isScored }: { isScored: boolean }): ReactNode {
  const words = CLASS_TEXT[useLanguage()];
  const spot = useField('spot');
  const any = { value: '', label: words.any };
  const pools = useField('nodepools').value;
  const { rule } = useFullText().ca.classes;
  return (
    <Row>
      {Array.isArray(pools) ? (
        <p>{rule.pools(pools.join(', '))}</p>
      ) : (
        <>
          <SelectField at="machineFamily" text={words.family} options={[any, ...MACHINE_FAMILIES]} />
          <TextField at="machineType" text={words.type} placeholder={words.any} suggestions={MACHINE_TYPES} />
          <NumberField at="minCores" text={words.minCores} placeholder={words.any} />
          <Select
            text={words.capacity}
            options={[any, { value: 'true', label: words.spot }, { value: 'false', label: words.onDemand }]}
            value={spot.value === undefined ? '' : String(spot.value === true)}
            error={spot.error}
            onChange={(chosen) => spot.set(chosen ? chosen === 'true' : undefined)}
          />
        </>
      )}
      {isScored && <NumberField at="priorityScore" text={words.score} />}
    </Row>
  );
}

export function ClassEditor({ config, existing }: { config: ConfigView; existing?: ComputeClass }): ReactNode {
  const { controls, gke, common } = useFullText();
  const words = CLASS_TEXT[useLanguage()];
  const isScored = existing?.spec.priorities?.[0]?.priorityScore !== undefined;
  return (
    <ManifestEditor
      title={existing ? controls.form.edit(KIND, existing.metadata.name) : controls.form.create(KIND)}
      description={common.sentences([gke.classes.about, words.usage])}
      wide
      config={config}
      existing={existing}
      fresh={newManifest(config, KIND, { name: 'thrifty' }, { spec: FIRST_SPEC })}
    >
      {!existing && <NameFields clusterWide />}
      <ListField at="spec.priorities" text={words.priorities} newItem={{ machineFamily: 'n2' }}>
        <PriorityFields isScored={isScored} />
      </ListField>
      {!existing && <SwitchField at="spec.activeMigration.optimizeRulePriority" text={gke.classes.migrates} />}
      <Disclosure label={words.consolidation} open={existing?.spec.autoscalingPolicy !== undefined}>
        <Row>
          <NumberField at="spec.autoscalingPolicy.consolidationThreshold" text={words.threshold} />
          <NumberField at="spec.autoscalingPolicy.consolidationDelayMinutes" text={words.delay} />
        </Row>
      </Disclosure>
    </ManifestEditor>
  );
}
