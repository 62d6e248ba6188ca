import type { ReactNode } from 'react';
import type { ConfigView } from '../../../../engine/views/views';
import { findMachine, GPUS, MACHINES } from '../../../../gke/machines';
import { DEFAULT_MACHINE_TYPE } from '../../../../scenario/cluster-spec';
import { isFields } from '../../../../scenario/plain-data';
import { checkPool } from '../../../../scenario/validate';
import type { Catalog } from '../../../../text/catalog';
import { FormDialog } from '../../../kit/form/FormDialog';
import { useField } from '../../../kit/form/context';
import { diffFields, isEmpty } from '../../../kit/form/diff';
import { listOf, parseNumber, textOf } from '../../../kit/form/draft';
import { NumberField, SelectField, SwitchField, TextField, WordsField } from '../../../kit/form/fields';
import { Disclosure, ListField, RecordField, Row } from '../../../kit/form/groups';
import { refused, refusedAt, type Outcome } from '../../../kit/form/outcome';
import { Checkbox, Select } from '../../../kit/inputs';
import { select } from '../../../state/commands';
import { useText } from '../../../state/text';
import type { Pool } from '../lookups';
import { freeName } from '../vocabulary';
import { zoneMistake, zoneSuggestions } from '../zones';
import { TaintFields } from './MarkEditor';

function MachineFields(): ReactNode {
  const { pool, form } = useText().controls;
  const isSpot = useField('spot').value === true;
  const machine = findMachine(textOf(useField('machineType').value));
  const gpu = useField('gpu');
  const gpuType = textOf(useField('gpu.type').value);
  const attachable = GPUS.filter(
    ({ family, includedInMachinePrice }) => !includedInMachinePrice && family === machine?.family,
  );
  const machines = MACHINES.map((item) => ({
    value: item.name,
    label: pool.machine(item, isSpot ? item.spot : item.onDemand),
  }));
  return (
    <>
      <SelectField at="machineType" text={pool.machineType} options={machines} />
      {(attachable.length > 0 || gpuType !== '') && (
        <Row>
          <Select
            text={pool.gpuType}
            error={gpu.error}
            options={[{ value: '', label: form.none }, ...attachable.map(({ type }) => type)]}
            value={gpuType}
            onChange={(type) => gpu.set(type ? { type, count: 1 } : undefined)}
          />
          {gpuType !== '' && <NumberField at="gpu.count" text={pool.gpuCount} />}
        </Row>
      )}
      <SwitchField at="spot" text={pool.spot} />
    </>
  );
}

function SizeFields({ isNew, clusterZones }: { isNew: boolean; clusterZones: string[] }): ReactNode {
  const { pool } = useText().controls;
  const nodes = useField('nodes');
  const ownZones = listOf(useField('zones').value).map(textOf);
  const zones = ownZones.length > 0 ? ownZones : clusterZones;
  const autoscales = useField('autoscaling').value !== undefined;
  const byZone = isFields(nodes.value);
  const spread = (): unknown => Object.fromEntries(zones.map((zone) => [zone, nodes.value ?? 1]));
  return (
    <>
      <WordsField
        at="zones"
        text={pool.zones}
        placeholder={clusterZones.join(', ')}
        suggestions={zoneSuggestions(zones)}
      />
      {byZone ? (
        <RecordField at="nodes" text={pool.nodesByZone} parse={parseNumber} />
      ) : (
        <NumberField
          at="nodes"
          text={isNew ? pool.nodes : pool.resize}
          placeholder={isNew ? undefined : pool.unchanged}
        />
      )}
      {(byZone || zones.length > 1) && (
        <Checkbox text={pool.byZone} checked={byZone} onChange={(on) => nodes.set(on ? spread() : undefined)} />
      )}
      <SwitchField at="autoscaling" text={pool.autoscaling} on={{ minNodes: 0, maxNodes: 10 }} />
      {autoscales && (
        <Row>
          <NumberField at="autoscaling.minNodes" text={pool.minNodes} placeholder="0" />
          <NumberField at="autoscaling.maxNodes" text={pool.maxNodes} />
        </Row>
      )}
    </>
  );
}

/** The autoscaler has moved on from the size that was written, so a size in the form always means "resize". */
const withoutSize = (pool: Pool): Pool => ({ ...pool, nodes: undefined });

function buildPool(draft: unknown, config: ConfigView, existing: Pool | undefined, t: Catalog): Outcome {
  const checked = checkPool(draft);
  if (!checked.ok) return refused(checked.problems, t);
  const { name, zones = [], nodes = 0, autoscaling } = checked.value;
  const mistake = zoneMistake(zones, (config.pools[0] ?? config.settings).zones[0] ?? '', config, t);
  if (mistake) return refusedAt(['zones'], mistake);
  const most = typeof nodes === 'number' ? nodes : Math.max(0, ...Object.values(nodes));
  if (autoscaling && most > autoscaling.maxNodes)
    return refusedAt(['nodes'], t.controls.form.aboveMaxNodes(most, autoscaling.maxNodes));
  if (existing) {
    const patch = diffFields(withoutSize(existing), checked.value);
    return { ok: true, changes: isEmpty(patch) ? [] : [{ pool: { name, ...patch } }] };
  }
  if (config.pools.some((pool) => pool.name === name)) return refusedAt(['name'], t.controls.form.nameTaken(name));
  return { ok: true, changes: [{ pool: checked.value }], afterwards: () => select({ kind: 'pool', name }) };
}

export function PoolEditor({ config, existing }: { config: ConfigView; existing?: Pool }): ReactNode {
  const t = useText();
  const { pool, form } = t.controls;
  const name = freeName(
    'extra-pool',
    config.pools.map((other) => other.name),
  );
  const fresh = { name, machineType: DEFAULT_MACHINE_TYPE, nodes: 1, autoscaling: { minNodes: 0, maxNodes: 10 } };
  return (
    <FormDialog
      title={existing ? form.edit(pool.kind, existing.name) : form.create(pool.kind)}
      description={pool.help}
      initial={existing ? withoutSize(existing) : fresh}
      build={(draft) => buildPool(draft, config, existing, t)}
      submitLabel={existing ? undefined : form.add}
    >
      {!existing && <TextField at="name" text={form.name} />}
      <MachineFields />
      <SizeFields isNew={!existing} clusterZones={config.settings.zones} />
      <Disclosure label={pool.advanced}>
        <ListField at="taints" text={pool.taints} newItem={{ effect: 'NoSchedule' }}>
          <TaintFields />
        </ListField>
        <RecordField at="labels" text={pool.labels} />
        <NumberField at="priority" text={pool.priority} placeholder="0" />
      </Disclosure>
    </FormDialog>
  );
}
