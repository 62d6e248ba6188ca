import catalog from './machines.json' with { type: 'json' };

/** Prices are USD per hour in us-central1, at list price and without disks. */
export interface Machine {
  name: string;
  family: string;
  arch: 'amd64' | 'arm64';
  vcpu: number;
  memoryGiB: number;
  /** Shared-core machines only. */
  sustainedVcpu?: number;
  /** Built in, and included in the price. */
  gpu?: { type: string; count: number };
  onDemand: number;
  spot: number;
  napCandidate: boolean;
}

export interface GpuType {
  type: string;
  family: string;
  includedInMachinePrice: boolean;
  onDemand?: number;
  spot?: number;
  /** Its keys are the valid counts per node. */
  maxVcpuByCount: Record<string, number | undefined>;
}

interface CustomFamily {
  perVcpuHour: number;
  perGiBHour: number;
  spotPerVcpuHour: number;
  spotPerGiBHour: number;
  maxVcpu: number;
  minGiBPerVcpu: number;
  maxGiBPerVcpu: number;
}

const SUSTAINED_VCPU: Partial<Record<string, number>> = catalog.sustainedVcpu;
const BUILT_IN_GPUS: Partial<Record<string, Machine['gpu']>> = catalog.builtInGpus;
const CUSTOM_FAMILIES = new Map<string, CustomFamily>(Object.entries(catalog.customFamilies));

/** N1's custom types have no family in their name. */
export const familyOf = (name: string): string => (name.startsWith('custom-') ? 'n1' : (name.split('-')[0] ?? ''));

function machineOf(name: string, [vcpu = 0, memoryGiB = 0, onDemand = 0, spot = 0]: number[]): Machine {
  const family = familyOf(name);
  const arch = catalog.armFamilies.includes(family) ? 'arm64' : 'amd64';
  const sustainedVcpu = SUSTAINED_VCPU[name];
  const napCandidate = (sustainedVcpu ?? 1) >= 1;
  return { name, family, arch, vcpu, memoryGiB, sustainedVcpu, gpu: BUILT_IN_GPUS[name], onDemand, spot, napCandidate };
}

/** The usual predefined types, which auto-provisioning and the page choose from. */
export const MACHINES: readonly Machine[] = Object.entries(catalog.machines).map(([name, row]) => machineOf(name, row));
/** Types with local SSD, or made for memory, storage or networking. A pool has one only by naming it. */
export const SPECIAL_MACHINES: readonly Machine[] = Object.entries(catalog.specialMachines).map(([name, row]) =>
  machineOf(name, row),
);
export const MACHINE_FAMILIES = [...new Set([...MACHINES, ...SPECIAL_MACHINES].map(({ family }) => family))];
export const GPUS: readonly GpuType[] = catalog.gpus;
export const KERNEL_RESERVED: Record<Machine['arch'], readonly { physicalKi: number; reservedKi: number }[]> = {
  amd64: catalog.kernelReserved,
  arm64: catalog.kernelReservedArm64,
};

const MACHINES_BY_NAME = new Map([...MACHINES, ...SPECIAL_MACHINES].map((machine) => [machine.name, machine]));

/** Such as `n2-custom-6-20480`: vCPUs, then MiB. */
export const CUSTOM_MACHINE_TYPE = /^(?:[a-z0-9]+-)?custom-([1-9]\d*)-([1-9]\d*)$/;

/** The limits of the family, if the name is that of a custom type. */
export const customLimitsOf = (name: string): CustomFamily | undefined =>
  CUSTOM_MACHINE_TYPE.test(name) ? CUSTOM_FAMILIES.get(familyOf(name)) : undefined;

function customMachine(name: string): Machine | undefined {
  const [, cores, mebibytes] = CUSTOM_MACHINE_TYPE.exec(name) ?? [];
  const rates = customLimitsOf(name);
  if (!cores || !rates) return undefined;
  const [vcpu, memoryGiB] = [Number(cores), Number(mebibytes) / 1024];
  const perVcpu = memoryGiB / vcpu;
  if (vcpu > rates.maxVcpu || perVcpu < rates.minGiBPerVcpu || perVcpu > rates.maxGiBPerVcpu) return undefined;
  const onDemand = vcpu * rates.perVcpuHour + memoryGiB * rates.perGiBHour;
  return machineOf(name, [vcpu, memoryGiB, onDemand, vcpu * rates.spotPerVcpuHour + memoryGiB * rates.spotPerGiBHour]);
}

export const findMachine = (name: string): Machine | undefined => MACHINES_BY_NAME.get(name) ?? customMachine(name);

/** For a name that has been validated. */
export function machineNamed(name: string): Machine {
  const machine = findMachine(name);
  if (!machine) throw new Error(`There is no machine type "${name}"`);
  return machine;
}
