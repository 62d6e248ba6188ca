import type { ReactNode } from 'react';
import { usePhone } from '../../state/hooks/use-phone';
import { SideBySide } from './SideBySide';
import { WithSheet } from './WithSheet';

export function Workspace(): ReactNode {
  return <main className="min-h-0 flex-1">{usePhone() ? <WithSheet /> : <SideBySide />}</main>;
}
