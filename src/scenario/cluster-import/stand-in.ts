import { familyOf, findMachine, GPUS, MACHINES, SPECIAL_MACHINES, type Machine } from '../../gke/machines';
import type { NodeConfig } from '../../gke/node-shape';
import { DEFAULT_MACHINE_TYPE } from '../cluster-spec';
import type { Remark } from '../import/notes';

type Gpu = NonNullable<NodeConfig['gpu']>;

interface MachineSize {
  vcpu: number;
  memoryGiB: number;
}

/** As a real cluster describes it. */
export interface Hardware {
  machineType: string;
  gpu?: Gpu;
  // What a node reported, for finding a stand-in for a machine type that is not in the catalog.
  size?: MachineSize;
  arch?: string;
}

const GIB_PER_VCPU: Partial<Record<string, number>> = {
  highcpu: 2,
  standard: 4,
  highmem: 8,
  megamem: 15,
  ultramem: 24,
};

/** From names such as `n2-custom-4-65536-ext` and `c4-highmem-8-lssd`. */
function sizeInName(name: string): MachineSize | undefined {
  const [, custom, mebibytes] = /custom-(\d+)-(\d+)/.exec(name) ?? [];
  if (custom) return { vcpu: Number(custom), memoryGiB: Number(mebibytes) / 1024 };
  const [, kind = '', vcpu] = /-(highcpu|standard|[a-z]+mem)-(\d+)/.exec(name) ?? [];
  return vcpu ? { vcpu: Number(vcpu), memoryGiB: Number(vcpu) * (GIB_PER_VCPU[kind] ?? 4) } : undefined;
}

/** The GPUs that the machine can have attached, if they are at least as many. */
function attachedTo({ family, vcpu }: Machine, { count }: Gpu): Gpu | undefined {
  const model = GPUS.find((gpu) => gpu.family === family && !gpu.includedInMachinePrice);
  const [valid] =
    Object.entries(model?.maxVcpuByCount ?? {}).find(([each, most = 0]) => Number(each) >= count && vcpu <= most) ?? [];
  return model && valid ? { type: model.type, count: Number(valid) } : undefined;
}

const carries = (machine: Machine, gpu: Gpu): boolean =>
  (machine.gpu ?? attachedTo(machine, gpu) ?? { count: 0 }).count >= gpu.count;

function nearestMachine({ machineType, gpu, arch, size = sizeInName(machineType) }: Hardware): Machine | undefined {
  const family = familyOf(machineType);
  const wantedArch = arch ?? MACHINES.find((machine) => machine.family === family)?.arch ?? 'amd64';
  const largeMemory = SPECIAL_MACHINES.filter((machine) => machine.family.startsWith('m'));
  const candidates = [...MACHINES, ...largeMemory].filter((machine) =>
    gpu
      ? carries(machine, gpu)
      : !machine.gpu && !machine.sustainedVcpu && (machine.arch === 'arm64') === (wantedArch === 'arm64'),
  );
  // A machine that is too small would leave pods Pending that run in the real cluster.
  const ratio = (own: number, real: number): number =>
    own >= real * 0.97 ? own / Math.max(real, 0.1) : (10 * real) / own;
  // CPU weighs double, and the same family breaks a tie.
  const distance = (machine: Machine): number =>
    (size ? 2 * ratio(machine.vcpu, size.vcpu) + ratio(machine.memoryGiB, size.memoryGiB) : machine.vcpu / 1e4) +
    (machine.family === family ? 0 : 0.15);
  return size || gpu ? candidates.toSorted((a, b) => distance(a) - distance(b))[0] : undefined;
}

/** The machine and GPUs themselves if the catalog has them, and otherwise the nearest that it has. */
export function hardwareInCatalog(real: Hardware): { machineType: string; gpu?: Gpu; remarks: Remark[] } {
  const known = findMachine(real.machineType);
  const isUsable = known && (!real.gpu || known.gpu || carries(known, real.gpu));
  const machine = isUsable ? known : (nearestMachine(real) ?? known);
  const machineType = machine?.name ?? DEFAULT_MACHINE_TYPE;
  const gpu = machine && real.gpu && !machine.gpu ? attachedTo(machine, real.gpu) : undefined;
  const remarks: Remark[] = [];
  if (machineType !== real.machineType)
    remarks.push({ code: 'machine-replaced', values: { found: real.machineType, machineType } });
  const simulated = machine?.gpu ?? gpu;
  if (real.gpu && !known?.gpu && (simulated?.type !== real.gpu.type || simulated.count !== real.gpu.count)) {
    const values = {
      found: `${real.gpu.count} × ${real.gpu.type}`,
      gpu: simulated ? `${simulated.count} × ${simulated.type}` : null,
    };
    remarks.push({ code: 'gpu-replaced', values });
  }
  return { machineType, gpu, remarks };
}
