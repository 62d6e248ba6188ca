import type { Backoff, BackoffContext, FailureCause } from './backoff';
import type { Scan } from './scan';

// After a stockout in an auto-created pool, GKE holds back every group that needs at least as much in that zone.
// A quota is regional, so it holds them back in every zone.

/** What a new node takes from the cloud's stock. */
export interface Stock {
  /** Null in a shortage of quota. */
  zone: string | null;
  family: string;
  vcpu: number;
  /** The node's capacity, rounded. */
  memoryGiB: number;
  gpu: { type: string; count: number } | null;
  spot: boolean;
}

export interface Shortage extends Backoff {
  stock: Stock;
}

/** Whether `wanted` cannot be had if `short` cannot. Spot is what on-demand leaves over, and GPUs are scarcer than the rest. */
function covers(short: Stock, wanted: Stock): boolean {
  if ((short.zone ?? wanted.zone) !== wanted.zone || short.family !== wanted.family || (short.spot && !wanted.spot))
    return false;
  if (short.gpu) return short.gpu.type === wanted.gpu?.type && short.gpu.count <= wanted.gpu.count;
  return short.vcpu <= wanted.vcpu && short.memoryGiB <= wanted.memoryGiB;
}

/** A failure of a GPU node counts against its GPUs alone, so only another such failure can include it. */
const includes = (short: Stock, failed: Stock): boolean => !short.gpu === !failed.gpu && covers(short, failed);

const endOf = ({ failedAt, seconds }: Shortage): number => failedAt + seconds;

export const shortagesOf = ({ clock, memory }: Pick<Scan, 'clock' | 'memory'>, stock: Stock): Shortage[] =>
  memory.shortages.filter((shortage) => covers(shortage.stock, stock) && !clock.reached(endOf(shortage)));

/** Its length doubles when the same shape fails again. It replaces the shortages of larger shapes. */
export function noteShortage(
  { clock: { now }, memory, options }: BackoffContext,
  failed: Stock,
  cause: FailureCause,
): void {
  const stock = cause === 'quota' ? { ...failed, zone: null } : failed;
  const known = memory.shortages.filter((shortage) => now < endOf(shortage) + options.caBackoffResetSeconds);
  if (known.some((shortage) => now < endOf(shortage) && includes(shortage.stock, stock))) return;
  const same = known.find((shortage) => includes(shortage.stock, stock) && includes(stock, shortage.stock));
  const seconds = same ? Math.min(2 * same.seconds, options.caMaxBackoffSeconds) : options.caBackoffSeconds;
  memory.shortages = [
    ...known.filter((shortage) => !includes(stock, shortage.stock)),
    { cause, failedAt: now, seconds, stock },
  ];
}
