import { labelValue, type Labels } from '../kube/selectors';
import { LABEL } from '../kube/well-known';
import { findMachine } from './machines';

const MOST_VOLUMES = 127;
const SHARED_CORE_VOLUMES = 15;

type Steps = readonly (readonly [upToVcpu: number, volumes: number])[];
// prettier-ignore
const N4_LIMITS: Steps = [[8, 15], [Infinity, 31]];
// prettier-ignore
const VOLUME_LIMITS: Record<string, Steps | undefined> = {
  n4: N4_LIMITS,
  n4a: N4_LIMITS,
  n4d: N4_LIMITS,
  c4: [[2, 7], [4, 15], [24, 31], [48, 63]],
  c4a: [[2, 7], [8, 15], [48, 31], [Infinity, 63]],
  c4d: [[2, 3], [4, 7], [8, 15], [96, 31], [192, 63]],
};

/** How many disks a node can have besides its boot disk, as the Compute Engine disk driver reports it. */
export function volumeLimitOf(nodeLabels: Labels): number {
  const machine = findMachine(labelValue(nodeLabels, LABEL.instanceType) ?? '');
  if (!machine) return MOST_VOLUMES;
  if (machine.sustainedVcpu !== undefined) return SHARED_CORE_VOLUMES;
  return VOLUME_LIMITS[machine.family]?.find(([upToVcpu]) => machine.vcpu <= upToVcpu)?.[1] ?? MOST_VOLUMES;
}

const HYPERDISK_ONLY = ['n4', 'n4a', 'n4d', 'c4', 'c4a', 'c4d', 'g4', 'a4'];
const FAMILIES_REFUSING = new Map([
  ['pd-standard', [...HYPERDISK_ONLY, 'c3', 'c3d', 'a3']],
  ['pd-balanced', HYPERDISK_ONLY],
  ['pd-ssd', HYPERDISK_ONLY],
  ['hyperdisk-balanced', ['e2', 'n1', 'n2', 't2d', 't2a', 'c2', 'c2d', 'g2']],
]);

/** The machine families that cannot attach a disk of this type. */
export const familiesRefusing = (diskType: string | null): string[] => FAMILIES_REFUSING.get(diskType ?? '') ?? [];
