import type { Node } from '@xyflow/react';
import { createElement, memo, type ReactNode } from 'react';
import { BackendCard } from './apps/BackendCard';
import { AppLines, AppTiles } from './apps/Directory';
import { UsersCard } from './apps/UsersCard';
import { PlacedApp } from './apps/ZoomedApp';
import { CaCard, NapCard } from './gauges/NodeGauges';
import type { Box, Card } from './layout/boxes';
import type { Layout } from './layout/layout';
import { PendingCard } from './pools/PendingCard';
import { PoolsBlock } from './pools/PoolsBlock';

// React Flow gets only positions. Each part reads its content from the store.

type Part =
  | { kind: 'card'; card: Card }
  | { kind: 'lines' | 'tiles'; opened: string[]; width: number }
  | { kind: 'pending'; compact: boolean; phone: boolean }
  | { kind: 'ca' | 'nap'; box: Box }
  | { kind: 'pools'; box: Box; phone: boolean };
type PartNode = Node<Part, 'part'>;

function place(id: string, { x, y, width, height }: Box, data: Part): PartNode {
  return {
    id,
    type: 'part',
    position: { x, y },
    width,
    height,
    // Given as measured too, or React Flow would hide a part until it had measured it again.
    measured: { width, height },
    data,
    // React Flow would call each part a "node", in English.
    domAttributes: { 'aria-roledescription': undefined },
  };
}

export function toFlowNodes({ cards, directory, pending, ca, nap, pools, size, phone }: Layout): PartNode[] {
  const opened = cards.filter(({ kind }) => kind === 'workload').map(({ name }) => name);
  return [
    ...(directory ? [place('directory', directory, { kind: directory.detail, opened, width: directory.width })] : []),
    ...cards.map((card) => place(`${card.kind} ${card.name}`, card, { kind: 'card', card })),
    place('pending', pending, { kind: 'pending', compact: size !== 'roomy', phone }),
    place('ca', ca, { kind: 'ca', box: ca }),
    ...(nap ? [place('nap', nap, { kind: 'nap', box: nap })] : []),
    place('pools', pools, { kind: 'pools', box: pools, phone }),
  ];
}

const CARDS = { users: UsersCard, workload: PlacedApp, backend: BackendCard };

function DrawnPart({ data }: Pick<PartNode, 'data'>): ReactNode {
  switch (data.kind) {
    case 'card':
      return createElement(CARDS[data.card.kind], { card: data.card });
    case 'lines':
      return <AppLines opened={data.opened} width={data.width} />;
    case 'tiles':
      return <AppTiles opened={data.opened} />;
    case 'pending':
      return (
        <div className="size-full">
          <PendingCard compact={data.compact} phone={data.phone} />
        </div>
      );
    case 'ca':
      return <CaCard box={data.box} />;
    case 'nap':
      return <NapCard box={data.box} />;
    case 'pools':
      return (
        <div className="w-full self-start">
          <PoolsBlock width={data.box.width} maxHeight={data.box.height} phone={data.phone} />
        </div>
      );
  }
}

/** Each layout makes new boxes, so they are compared by value. */
export const NODE_TYPES = {
  part: memo(DrawnPart, (before, after) => JSON.stringify(before.data) === JSON.stringify(after.data)),
};
