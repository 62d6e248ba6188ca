import { DEFAULT_DISK_SIZE_GB, type Disks } from '../../gke/ephemeral-storage';
import type { NodeConfig } from '../../gke/node-shape';
import type { Fields } from '../../kube/schema/plain-data';
import type { PoolSpec } from '../cluster-spec';
import { noteOn, type ImportNote, type Origin, type Remark } from '../import/notes';
import { initialTotal } from '../pool-size';
import { checkPool } from '../validate';
import { markFields, type Marks } from './node-marks';
import { hardwareInCatalog, type Hardware } from './stand-in';

/** A pool as a real cluster describes it, not yet validated. */
export interface PoolDraft
  extends Hardware, Disks, Pick<NodeConfig, 'name' | 'spot' | 'preemptible' | 'maxPodsPerNode'> {
  origin: Origin;
  zones: string[];
  nodes: PoolSpec['nodes'];
  /** `nodes` is its size now, and not only at its creation. */
  hasThatSize?: boolean;
  fitPodsAtStart?: boolean;
  autoscaling?: PoolSpec['autoscaling'];
  upgradeSettings?: PoolSpec['upgradeSettings'];
  /** Of each of its nodes; or one entry, for all of them. */
  marks: Marks[];
  remarks: Remark[];
}

/** Only the fields named here can enter a scenario, which is what keeps credentials out. */
export function finishPool(draft: PoolDraft): { pool: PoolSpec | null; notes: ImportNote[] } {
  const { remarks, ...hardware } = hardwareInCatalog(draft);
  const { name, zones, nodes, fitPodsAtStart, autoscaling, spot, preemptible, maxPodsPerNode } = draft;
  const config = { name, ...hardware, spot: spot || undefined, preemptible: preemptible || undefined, maxPodsPerNode };
  const disks = {
    diskSizeGb: draft.diskSizeGb === DEFAULT_DISK_SIZE_GB ? undefined : draft.diskSizeGb,
    localSsdCount: draft.localSsdCount,
  };
  const fields: Fields = {
    ...config,
    ...disks,
    zones,
    nodes,
    fitPodsAtStart,
    autoscaling,
    upgradeSettings: draft.upgradeSettings,
    ...markFields(draft.marks, config),
  };
  const isSet = (value: unknown): boolean => typeof value !== 'object' || Object.keys(value ?? {}).length > 0;
  const checked = checkPool(Object.fromEntries(Object.entries(fields).filter(([, value]) => isSet(value))));
  const all: Remark[] = checked.ok
    ? [
        {
          code: 'imported-pool',
          values: { pool: checked.value, nodes: initialTotal(checked.value, checked.value.zones ?? ['']) },
        },
        ...remarks,
        ...draft.remarks,
      ]
    : checked.problems.map((problem) => ({ code: 'invalid', values: { problem } }));
  return { pool: checked.ok ? checked.value : null, notes: all.map((remark) => noteOn(draft.origin, remark)) };
}
