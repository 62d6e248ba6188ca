import { HOUR } from '../../kube/duration';
import { caching } from '../base/caching';
import type { World } from '../cluster/world';

export const costSoFar = ({ bill, time }: World): number => bill.total + (bill.perHour * (time - bill.at)) / HOUR;

/** Call after any node has come, gone or failed. The new rate is summed once for all the changes of a second. */
export function updateBill(world: World): void {
  world.bill.total = costSoFar(world);
  world.bill.at = world.time;
  world.bill.isStale = true;
}

/** Also call before time advances. Summing from scratch stops rounding errors from accumulating. */
export function costPerHour({ bill, nodes }: World): number {
  if (caching.enabled && !bill.isStale) return bill.perHour;
  let sum = 0;
  for (const node of nodes.values()) if (node.state !== 'failed') sum += node.pricePerHour;
  bill.isStale = false;
  return (bill.perHour = sum);
}
