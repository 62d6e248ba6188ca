import { ArrowRightLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { endsOfCall } from '../../state/targets';
import { Head, IconMark } from '../parts/Sheet';
import { Why } from '../why/Why';

export function CallSheet({ name }: { name: string }): ReactNode {
  const { from, to } = endsOfCall({ kind: 'call', name });
  return (
    <>
      <Head mark={<IconMark icon={ArrowRightLeft} />} title={`${from} → ${to}`} />
      <Why leads={({ evidence }) => evidence.kind === 'world.app'} events={[]} />
    </>
  );
}
