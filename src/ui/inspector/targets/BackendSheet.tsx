import { Database } from 'lucide-react';
import type { ReactNode } from 'react';
import { Head, IconMark } from '../parts/Sheet';
import { Why } from '../why/Why';

export function BackendSheet({ name }: { name: string }): ReactNode {
  return (
    <>
      <Head mark={<IconMark icon={Database} />} title={name} />
      <Why findings={({ subject, findings }) => (subject.kind === 'cluster' ? [] : findings)} events={[]} />
    </>
  );
}
