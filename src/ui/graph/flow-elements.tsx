import { BaseEdge, Handle, Position, type Edge, type EdgeProps, type Node } from '@xyflow/react';
import { memo, type ReactNode } from 'react';
import { appColor } from '../state/app-colors';
import { usePlayground } from '../state/store';
import { selectedApp } from '../state/view-selectors';
import { PendingCard } from './PendingCard';
import { PoolCard } from './PoolCard';
import { OtherWorkloads, WorkloadCard } from './WorkloadCard';
import { PENDING_ID, poolId, workloadId, type Route } from './edges';
import type { Box, Grid, Layout } from './layout';
import { OTHER_APPS } from './outline';

// React Flow gets only positions. Each card reads its content from the store.

type Card =
  { kind: 'workload'; app: string } | { kind: 'pending' } | { kind: 'pool'; name: string; grid: Grid; places: number };
type CardNode = Node<Card & { box: Box }, 'card'>;
type RouteEdge = Edge<{ route: Route }, 'route'>;

export function toFlowNodes({ workloads, pending, pools }: Layout): CardNode[] {
  const place = (id: string, box: Box, card: Card): CardNode => ({
    id,
    type: 'card',
    position: { x: box.x, y: box.y },
    width: box.width,
    height: box.height,
    // Given as measured too, or React Flow would drop the edges until it had measured the cards again.
    measured: { width: box.width, height: box.height },
    style: { pointerEvents: 'all' },
    data: { ...card, box },
    // React Flow would call each card a "node", in English, although only some hold nodes.
    domAttributes: { 'aria-roledescription': undefined },
  });
  return [
    ...workloads.map(({ app, box }) => place(workloadId(app), box, { kind: 'workload', app })),
    place(PENDING_ID, pending, { kind: 'pending' }),
    ...pools.map(({ name, box, grid, places }) => place(poolId(name), box, { kind: 'pool', name, grid, places })),
  ];
}

export const toFlowEdges = (routes: Route[]): RouteEdge[] =>
  routes.map((route) => {
    const { source, target } = route;
    return {
      id: `${source} ${target}`,
      type: 'route',
      source,
      target,
      data: { route },
      domAttributes: { 'aria-hidden': true },
    };
  });

function DrawnCard({ data }: Pick<CardNode, 'data'>): ReactNode {
  return (
    <>
      {data.kind === 'workload' &&
        (data.app === OTHER_APPS ? <OtherWorkloads /> : <WorkloadCard app={data.app} height={data.box.height} />)}
      {data.kind === 'pending' && <PendingCard size={data.box} />}
      {data.kind === 'pool' && <PoolCard name={data.name} box={data.box} grid={data.grid} places={data.places} />}
      <Handle type="target" position={Position.Left} isConnectable={false} className="invisible" />
      <Handle type="source" position={Position.Right} isConnectable={false} className="invisible" />
    </>
  );
}

/** Each layout creates new box objects, so they are compared by value. */
const FlowCard = memo(DrawnCard, (before, after) => JSON.stringify(before.data) === JSON.stringify(after.data));

function FlowRoute({ data }: EdgeProps<RouteEdge>): ReactNode {
  const app = data?.route.app ?? null;
  const stroke = usePlayground((state) => (app === null ? 'var(--color-ca)' : appColor(state.appColors, app)));
  const stressed = usePlayground((state) => app === null || app === selectedApp(state));
  if (!data) return null;
  const { path, waiting } = data.route;
  const style = { stroke, strokeWidth: 1.75, opacity: stressed || waiting ? 1 : 0.55 };
  return <BaseEdge path={path} interactionWidth={0} style={style} strokeDasharray={waiting ? '4 4' : undefined} />;
}

export const NODE_TYPES = { card: FlowCard };
export const EDGE_TYPES = { route: FlowRoute };
