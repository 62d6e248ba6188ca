import { useState, type ReactNode } from 'react';
import type { ConfigView } from '../../../../engine/views/views';
import { DEFAULT_DISK_SIZE_GB } from '../../../../gke/ephemeral-storage';
import { findMachine, GPUS, MACHINES } from '../../../../gke/machines';
import { A4_ON_DEMAND, tariffOf } from '../../../../gke/prices';
import { fieldsAt, isFields } from '../../../../kube/schema/plain-data';
import { DEFAULT_MACHINE_TYPE, LOCATION_POLICIES, priceRegionOf } from '../../../../scenario/cluster-spec';
import { initialTotal, nodeLimitsOf } from '../../../../scenario/pool-size';
import { checkPool } from '../../../../scenario/validate';
import type { Catalog } from '../../../../text/catalog';
import { FormDialog } from '../../../kit/form/FormDialog';
import { useField } from '../../../kit/form/context';
import { diffFields, isEmpty } from '../../../kit/form/diff';
import { listOf, parseNumber, textOf } from '../../../kit/form/draft';
import { NumberField, SelectField, SwitchField, TextField, WordsField } from '../../../kit/form/fields';
import { Disclosure, ListField, RecordField, Row } from '../../../kit/form/groups';
import { refused, refusedAt, type SubmitResult } from '../../../kit/form/submit-result';
import { Checkbox, Select } from '../../../kit/inputs';
import { select } from '../../../state/commands';
import { useFullText } from '../../../state/full-text';
import type { Pool } from '../lookups';
import { freeName } from '../vocabulary';
import { zoneMistake, zoneSuggestions } from '../zones';
import { TaintFields } from './MarkEditor';
import { UpgradeFields } from './UpgradeFields';

function MachineFields({ region }: { region: string }): ReactNode {
  const { controls, gke } = useFullText();
  const { pool, form } = controls;
  const preemptionRate = useField('preemptionRate');
  const spot = useField('spot');
  const preemptible = useField('preemptible');
  const isSpot = spot.value === true;
  const machine = findMachine(textOf(useField('machineType').value));
  const gpu = useField('gpu');
  const gpuType = textOf(useField('gpu.type').value);
  const attachable = GPUS.filter(
    ({ family, includedInMachinePrice }) => !includedInMachinePrice && family === machine?.family,
  );
  const custom = machine && !MACHINES.includes(machine) ? [machine] : [];
  const machines = [...custom, ...MACHINES].map((item) => {
    const { pricePerHour, unpriced } = tariffOf({ name: '', machineType: item.name, spot: isSpot }, region, 'standard');
    const label = pool.machine(item, pricePerHour);
    if (unpriced === A4_ON_DEMAND) return { value: item.name, label: item.name };
    return { value: item.name, label: unpriced === null ? label : gke.unpriced(label) };
  });
  return (
    <>
      <SelectField at="machineType" text={gke.machineType(region)} options={machines} />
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
      <Checkbox
        text={pool.spot}
        checked={isSpot}
        onChange={(on) => {
          spot.set(on || undefined);
          preemptible.set(undefined);
          preemptionRate.set(undefined);
        }}
      />
      {isSpot && <NumberField at="preemptionRate" text={gke.preemptionRate} placeholder={form.notSet} />}
      {isSpot && <SwitchField at="preemptible" text={pool.preemptible} />}
    </>
  );
}

function LimitFields({ zones }: { zones: number }): ReactNode {
  const { pool, form } = useFullText().controls;
  const { value, set } = useField('autoscaling');
  const { minNodes, maxNodes, totalMinNodes, totalMaxNodes, locationPolicy } = fieldsAt(value);
  // Not read off the fields, which may both be empty while one is being typed.
  const [isTotal, setTotal] = useState(totalMaxNodes !== undefined);
  const [min, max] = isTotal ? (['totalMinNodes', 'totalMaxNodes'] as const) : (['minNodes', 'maxNodes'] as const);
  const scaled = (count: unknown, by: number): unknown => (typeof count === 'number' ? Math.ceil(count * by) : count);
  function switchLimits(total: boolean): void {
    setTotal(total);
    set(
      total
        ? { totalMinNodes: scaled(minNodes, zones), totalMaxNodes: scaled(maxNodes, zones), locationPolicy }
        : { minNodes: scaled(totalMinNodes, 1 / zones), maxNodes: scaled(totalMaxNodes, 1 / zones), locationPolicy },
    );
  }
  return (
    <>
      <Row key={min}>
        <NumberField at={['autoscaling', min]} text={pool[min]} placeholder="0" />
        <NumberField at={['autoscaling', max]} text={pool[max]} />
      </Row>
      {(isTotal || zones > 1) && <Checkbox text={pool.totalLimits} checked={isTotal} onChange={switchLimits} />}
      {zones > 1 && (
        <SelectField
          at="autoscaling.locationPolicy"
          text={pool.locationPolicy}
          options={[{ value: '', label: form.notSet }, ...LOCATION_POLICIES]}
        />
      )}
    </>
  );
}

function SizeFields({ isNew, clusterZones }: { isNew: boolean; clusterZones: string[] }): ReactNode {
  const { pool } = useFullText().controls;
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
      {autoscales && <LimitFields zones={zones.length} />}
    </>
  );
}

/** Omits the initial size, which the autoscaler may have changed, so a size in the form always means "resize". */
const withoutSize = (pool: Pool): Pool => ({ ...pool, nodes: undefined, initialNodes: undefined });

function buildPool(draft: unknown, config: ConfigView, existing: Pool | undefined, t: Catalog): SubmitResult {
  const checked = checkPool(draft);
  if (!checked.ok) return refused(checked.problems, t);
  const { name, zones = [], nodes = 0, autoscaling } = checked.value;
  const mistake = zoneMistake(zones, (config.pools[0] ?? config.settings).zones[0] ?? '', config, t);
  if (mistake) return refusedAt(['zones'], mistake);
  const { maxNodes, total } = nodeLimitsOf(autoscaling ?? {});
  const largest = typeof nodes === 'number' ? nodes : Math.max(0, ...Object.values(nodes));
  const most = total ? initialTotal({ name, nodes }, zones.length > 0 ? zones : config.settings.zones) : largest;
  if (autoscaling && most > maxNodes) return refusedAt(['nodes'], t.controls.form.aboveMaxNodes(most, maxNodes));
  if (existing) {
    const patch = diffFields(withoutSize(existing), checked.value);
    return { ok: true, changes: isEmpty(patch) ? [] : [{ pool: { name, ...patch } }] };
  }
  if (config.pools.some((pool) => pool.name === name)) return refusedAt(['name'], t.controls.form.nameTaken(name));
  return { ok: true, changes: [{ pool: checked.value }], afterwards: () => select({ kind: 'pool', name }) };
}

export function PoolEditor({ config, existing }: { config: ConfigView; existing?: Pool }): ReactNode {
  const t = useFullText();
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
      <MachineFields region={priceRegionOf(config.settings, config.pools[0])} />
      <SizeFields isNew={!existing} clusterZones={config.settings.zones} />
      <Disclosure label={t.gke.upgrades}>
        <UpgradeFields />
      </Disclosure>
      <Disclosure label={pool.advanced}>
        <ListField at="taints" text={pool.taints} newItem={{ effect: 'NoSchedule' }}>
          <TaintFields />
        </ListField>
        <RecordField at="labels" text={pool.labels} />
        <Row>
          <NumberField at="diskSizeGb" text={pool.diskSize} placeholder={String(DEFAULT_DISK_SIZE_GB)} />
          <NumberField at="localSsdCount" text={pool.localSsds} placeholder="0" />
        </Row>
        <NumberField at="maxPodsPerNode" text={pool.maxPodsPerNode} placeholder={form.notSet} />
        <NumberField at="priority" text={pool.priority} placeholder="0" />
      </Disclosure>
    </FormDialog>
  );
}
