import catalog from './machines.json' with { type: 'json' };

/** Prices are USD per hour in us-central1, at list price and without disks. */
export interface Machine {
  name: string;
  family: string;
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

/** What GKE's autoscaler ranks options by, which is not what is billed. */
export interface AutoscalerRate {
  perVcpuHour: number;
  perGiBHour: number;
  spotFactor: number;
}

export const MACHINES: readonly Machine[] = catalog.machines;
export const GPUS: readonly GpuType[] = catalog.gpus;
export const AUTOSCALER_RATES: Readonly<Record<string, AutoscalerRate>> = catalog.autoscalerRates;
export const KERNEL_RESERVED: readonly { physicalKi: number; reservedKi: number }[] = catalog.kernelReserved;

const MACHINES_BY_NAME = new Map(MACHINES.map((machine) => [machine.name, machine]));

export const findMachine = (name: string): Machine | undefined => MACHINES_BY_NAME.get(name);

/** For a name that has been validated. */
export function machineNamed(name: string): Machine {
  const machine = findMachine(name);
  if (!machine) throw new Error(`There is no machine type "${name}"`);
  return machine;
}
