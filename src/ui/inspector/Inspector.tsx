import type { ReactNode } from 'react';
import { WhyPanel } from './why/WhyPanel';

/** The selection's knobs, its Why, and what happens next. */
export function Inspector(): ReactNode {
  return <WhyPanel />;
}
