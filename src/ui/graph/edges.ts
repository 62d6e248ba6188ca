import type { Box, Layout } from './layout';

/** The connections between cards. */
export interface Links {
  apps: { app: string; pools: string[]; pending: boolean }[];
  /** The pools that pending pods are waiting for. */
  awaitedPools: string[];
}

export interface Route {
  source: string;
  target: string;
  /** Null from the pending pods to a pool. */
  app: string | null;
  waiting: boolean;
  path: string;
}

export const PENDING_ID = 'pending';
export const workloadId = (app: string): string => `workload:${app}`;
export const poolId = (name: string): string => `pool:${name}`;

const middleOf = (box: Box): number => box.y + box.height / 2;

/** Edges arrive in the order in which they leave, spread over the side of the pool. */
function toPool(from: Box, pool: Box, position: number): string {
  const [x, y] = [from.x + from.width, middleOf(from)];
  const arrival = pool.y + Math.min(pool.height, 300) * position;
  const bend = Math.max(x, pool.x - 64) / 2 + pool.x / 2;
  return `M${x},${y}C${bend},${y} ${bend},${arrival} ${pool.x},${arrival}`;
}

/** A straight edge from the card directly above; edges from other cards go around the outside. */
function toPending(from: Box, pending: Box): string {
  const bottom = from.y + from.height;
  if (from.x === pending.x && pending.y - bottom < 40) return `M${from.x + from.width / 2},${bottom}V${pending.y}`;
  const outside = pending.x - 9;
  return `M${from.x},${middleOf(from)}H${outside + 6}q-6,0 -6,6V${middleOf(pending) - 6}q0,6 6,6H${pending.x}`;
}

export function routeEdges({ workloads, pending, pools, stacked }: Layout, links: Links): Route[] {
  // In the stacked layout, edges would pass behind other cards and appear attached to them.
  if (stacked) return [];
  const boxes = new Map(workloads.map(({ app, box }) => [app, box]));
  const apps = links.apps.flatMap((link) => {
    const box = boxes.get(link.app);
    return box ? [{ ...link, box, source: workloadId(link.app) }] : [];
  });
  const sources = [...apps, { app: null, pools: links.awaitedPools, box: pending, source: PENDING_ID }];
  const held = pools.flatMap((pool) =>
    sources
      .filter((source) => source.pools.includes(pool.name))
      .map(({ app, box, source }, index, arriving) => {
        const path = toPool(box, pool.box, (index + 1) / (arriving.length + 1));
        return { source, target: poolId(pool.name), app, waiting: app === null, path };
      }),
  );
  const waiting = apps
    .filter((link) => link.pending)
    .map(({ app, box, source }) => ({ source, target: PENDING_ID, app, waiting: true, path: toPending(box, pending) }));
  return [...held, ...waiting];
}
