import { KI } from '../kube/quantity';
import { KERNEL_RESERVED, type Machine } from './machines';

/** The upper end of each bracket, and the share reserved within it. */
type Brackets = readonly (readonly [upTo: number, rate: number])[];

const CPU_BRACKETS: Brackets = [
  [1000, 0.06],
  [2000, 0.01],
  [4000, 0.005],
  [Infinity, 0.0025],
];

// The documentation says 4, 8, 16 and 128 GiB, but real nodes match multiples of 1000 MiB.
const MEMORY_BRACKETS: Brackets = [
  [4000, 0.25],
  [8000, 0.2],
  [16_000, 0.1],
  [128_000, 0.06],
  [Infinity, 0.02],
];

const SHARED_CORE_RESERVED_MILLI = 1060;
const EVICTION_THRESHOLD_MIB = 100;
export const USUAL_MAX_PODS = 110;

export interface ReservationRules {
  maxPodsPerNode: number;
  /** The lower reservations of pools created on GKE 1.37 or later. */
  capReservations: boolean;
}

function reserveMarginally(amount: number, brackets: Brackets): number {
  let reserved = 0;
  let from = 0;
  for (const [upTo, rate] of brackets) {
    reserved += Math.max(0, Math.min(amount, upTo) - from) * rate;
    from = upTo;
  }
  return Math.trunc(reserved);
}

/** Interpolated linearly through the origin and the measured sizes, and extrapolated past the last one. */
function kernelReservedKi(physicalKi: number, arch: Machine['arch']): number {
  const rows = KERNEL_RESERVED[arch];
  const found = rows.findIndex((row) => row.physicalKi >= physicalKi);
  const upper = found < 0 ? rows.length - 1 : found;
  const origin = { physicalKi: 0, reservedKi: 0 };
  const [below = origin, above = origin] = [rows[upper - 1], rows[upper]];
  const share = (physicalKi - below.physicalKi) / (above.physicalKi - below.physicalKi);
  return Math.trunc(below.reservedKi + share * (above.reservedKi - below.reservedKi));
}

export function memoryCapacityKi(machine: Machine): number {
  const physicalKi = Math.trunc(machine.memoryGiB * KI) * KI;
  return physicalKi - kernelReservedKi(physicalKi, machine.arch);
}

export function allocatableCpuMilli(machine: Machine, { maxPodsPerNode, capReservations }: ReservationRules): number {
  const capacity = machine.vcpu * 1000;
  const forExtraPods = maxPodsPerNode > USUAL_MAX_PODS ? 400 : 0;
  if (machine.sustainedVcpu !== undefined) return capacity - SHARED_CORE_RESERVED_MILLI - forExtraPods;
  const reserved = reserveMarginally(capacity, CPU_BRACKETS) + forExtraPods;
  return capacity - (capReservations ? Math.min(reserved, 1000) : reserved);
}

export function allocatableMemoryKi(machine: Machine, { maxPodsPerNode, capReservations }: ReservationRules): number {
  const byBrackets = reserveMarginally(Math.trunc(machine.memoryGiB * KI), MEMORY_BRACKETS);
  const reservedMiB = capReservations ? Math.min(byBrackets, 15 * maxPodsPerNode + 500) : byBrackets;
  return memoryCapacityKi(machine) - (reservedMiB + EVICTION_THRESHOLD_MIB) * KI;
}
