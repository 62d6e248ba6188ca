import type { ReactNode } from 'react';
import { useText } from '../../state/text';
import { LimitsInUse, Totals } from '../knobs/ClusterRows';
import { Section } from '../parts/layout';
import { Why } from '../why/Why';
import { ClusterHead } from './Overview';

export function ClusterSheet(): ReactNode {
  return (
    <>
      <ClusterHead />
      <LimitsInUse />
      <Why />
      <Section title={useText().inspector.totals}>
        <Totals />
      </Section>
    </>
  );
}
