import { GI, KI } from '../kube/quantity';

// What a node's boot disk, or its local SSDs, leave for pods. Compute Engine's GB are GiB.

export const DEFAULT_DISK_SIZE_GB = 100;
export const DISK_SIZE_RANGE_GB = { min: 10, max: 65_536 };
const LOCAL_SSD_GB = 375;

// Container-Optimized OS, as GKE's autoscaler estimates it.
const FILESYSTEM_SHARE = 0.015635;
const OS_PARTITIONS_GIB = 4.148;
const EVICTION_SHARE = 0.1;

export interface Disks {
  diskSizeGb?: number;
  /** Those that hold ephemeral storage in the boot disk's place. */
  localSsdCount?: number;
}

function reservedGiB({ diskSizeGb = DEFAULT_DISK_SIZE_GB, localSsdCount }: Disks): number {
  if (localSsdCount) return Math.min(25 + 25 * localSsdCount, 100);
  return Math.trunc(Math.min(0.5 * diskSizeGb, 6 + 0.35 * diskSizeGb, 100));
}

export function storageCapacityBytes({ diskSizeGb = DEFAULT_DISK_SIZE_GB, localSsdCount }: Disks): number {
  const filesystemGiB = (localSsdCount ? localSsdCount * LOCAL_SSD_GB : diskSizeGb) * (1 - FILESYSTEM_SHARE);
  return Math.trunc((filesystemGiB - (localSsdCount ? 0 : OS_PARTITIONS_GIB)) * KI * KI) * KI;
}

export const allocatableStorageBytes = (disks: Disks): number =>
  Math.max(0, Math.trunc(storageCapacityBytes(disks) * (1 - EVICTION_SHARE)) - reservedGiB(disks) * GI);

/** The smallest boot disk that leaves this much for pods, or else the largest there is. */
export function diskSizeLeaving(bytes: number): number {
  const { min, max } = DISK_SIZE_RANGE_GB;
  let diskSizeGb = Math.min(max, Math.max(min, Math.trunc(bytes / GI)));
  while (diskSizeGb < max && allocatableStorageBytes({ diskSizeGb }) < bytes) diskSizeGb++;
  return diskSizeGb;
}

/** The disks of a real node. One that GKE did not make gets a boot disk that leaves as much for pods. */
export function disksOfNode(capacityBytes: number, allocatableBytes: number | undefined, hasLocalSsds: boolean): Disks {
  if (hasLocalSsds)
    return { localSsdCount: Math.max(1, Math.round(capacityBytes / storageCapacityBytes({ localSsdCount: 1 }))) };
  const { min, max } = DISK_SIZE_RANGE_GB;
  const size = Math.round((capacityBytes / GI + OS_PARTITIONS_GIB) / (1 - FILESYSTEM_SHARE));
  const disks = { diskSizeGb: Math.min(max, Math.max(min, size)) };
  const agrees = allocatableBytes === undefined || Math.abs(allocatableStorageBytes(disks) - allocatableBytes) < GI;
  return agrees ? disks : { diskSizeGb: diskSizeLeaving(allocatableBytes) };
}
