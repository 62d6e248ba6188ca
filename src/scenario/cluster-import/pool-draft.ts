import { findMachine, GPUS, MACHINES, type Machine } from '../../gke/machines';
import { DEFAULT_MACHINE_TYPE, type PoolSpec } from '../cluster-spec';
import { noteOn, type ImportNote, type Origin, type Remark } from '../import/notes';
import type { Fields } from '../plain-data';
import { checkPool } from '../validate';

/** A pool as a real cluster describes it, not yet validated. */
export interface PoolDraft {
  origin: Origin;
  name: string;
  machineType: string;
  /** What a node reported, for finding a stand-in for a machine type that is not in the catalog. */
  size?: MachineSize;
  gpu?: { type: string; count: number };
  /** The other fields of a pool. */
  fields: Fields;
  remarks: Remark[];
}

interface MachineSize {
  vcpu: number;
  memoryGiB: number;
}

const GIB_PER_VCPU: Partial<Record<string, number>> = { highcpu: 2, standard: 4, highmem: 8 };

/** From names such as `n2-custom-4-8192` and `c4-highmem-8`. */
function sizeInName(name: string): MachineSize | undefined {
  const [, custom, mebibytes] = /custom-(\d+)-(\d+)/.exec(name) ?? [];
  if (custom) return { vcpu: Number(custom), memoryGiB: Number(mebibytes) / 1024 };
  const [, kind = '', vcpu] = /-(highcpu|standard|highmem)-(\d+)/.exec(name) ?? [];
  return vcpu ? { vcpu: Number(vcpu), memoryGiB: Number(vcpu) * (GIB_PER_VCPU[kind] ?? 4) } : undefined;
}

function nearestMachine({ machineType, size = sizeInName(machineType) }: PoolDraft): string {
  if (!size) return DEFAULT_MACHINE_TYPE;
  const ratio = (a: number, b: number): number => Math.max(a, b) / Math.max(Math.min(a, b), 0.1);
  // CPU weighs double, and the same family breaks a tie.
  const distance = ({ vcpu, memoryGiB, family }: Machine): number =>
    2 * ratio(vcpu, size.vcpu) + ratio(memoryGiB, size.memoryGiB) + (machineType.startsWith(`${family}-`) ? 0 : 0.15);
  const plain = MACHINES.filter(({ gpu, sustainedVcpu }) => !gpu && !sustainedVcpu);
  return plain.reduce((best, machine) => (distance(machine) < distance(best) ? machine : best)).name;
}

function hardwareOf(draft: PoolDraft): { machineType: string; gpu?: PoolDraft['gpu']; remarks: Remark[] } {
  const machineType = findMachine(draft.machineType)?.name ?? nearestMachine(draft);
  const remarks: Remark[] = [];
  if (machineType !== draft.machineType)
    remarks.push({ code: 'machine-replaced', values: { found: draft.machineType, machineType } });
  const machine = findMachine(machineType);
  if (!draft.gpu || machine?.gpu) return { machineType, remarks };
  const { type, count } = draft.gpu;
  if (GPUS.some((gpu) => gpu.type === type && gpu.family === machine?.family && gpu.maxVcpuByCount[count])) {
    return { machineType, gpu: draft.gpu, remarks };
  }
  return {
    machineType,
    remarks: [...remarks, { code: 'setting-unsimulated', values: { setting: 'gpu', found: `${count} × ${type}` } }],
  };
}

function nodesIn({ nodes = 0, zones }: PoolSpec): number {
  return typeof nodes === 'number' ? nodes * (zones?.length ?? 1) : Object.values(nodes).reduce((a, b) => a + b, 0);
}

/** Only the fields that a draft names can enter a scenario, which is what keeps credentials out. */
export function finishPool(draft: PoolDraft): { pool: PoolSpec | null; notes: ImportNote[] } {
  const { remarks, ...hardware } = hardwareOf(draft);
  const isSet = (value: unknown): boolean =>
    value !== false && (typeof value !== 'object' || Object.keys(value ?? {}).length > 0);
  const fields = Object.entries(draft.fields).filter(([, value]) => isSet(value));
  const checked = checkPool({ name: draft.name, ...hardware, ...Object.fromEntries(fields) });
  const all: Remark[] = checked.ok
    ? [
        { code: 'imported-pool', values: { pool: checked.value, nodes: nodesIn(checked.value) } },
        ...remarks,
        ...draft.remarks,
      ]
    : checked.problems.map((problem) => ({ code: 'invalid', values: { problem } }));
  return { pool: checked.ok ? checked.value : null, notes: all.map((remark) => noteOn(draft.origin, remark)) };
}
