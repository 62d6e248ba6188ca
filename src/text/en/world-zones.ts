import { counted } from './common';

const untilThen = (until: string | null): string => (until === null ? '' : ` until ${until}`);

export const zones = {
  title: (nodes: number): string => `Why ${counted(nodes, 'node')} here?`,
  lost: (until: string | null): string =>
    `The zone is down${untilThen(until)}. Its nodes run nothing, and no new one can start here.`,
  stockout: (machines: string | null, until: string | null): string =>
    `It is out of machines${machines === null ? '' : ` for ${machines}`}${untilThen(until)}, so a scale-up that needs them fails.`,
  fixed: (pool: string): string => `${pool} has a fixed size, so the CA leaves it alone.`,
  perZone: (pool: string, min: number, max: number): string =>
    `The CA may scale ${pool} from ${min} to ${counted(max, 'node')} in this zone.`,
  inAll: (pool: string, min: number, max: number): string =>
    `The CA may scale ${pool} from ${min} to ${counted(max, 'node')} over all its zones.`,
  noPool: 'No pool reaches this zone.',
  disks: (app: string, count: number): string =>
    `${app} has ${counted(count, 'disk')} here. A pod that uses one can run only in this zone.`,
};

/** On the timeline. */
export const due = {
  boot: (time: string): string => `A node is due at ${time}`,
  unneeded: (time: string): string => `A node may go at ${time}`,
};
