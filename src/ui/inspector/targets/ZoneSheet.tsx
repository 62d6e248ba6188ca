import { MapPin } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePaced } from '../../state/hooks/use-paced';
import { useText } from '../../state/text';
import { Section } from '../parts/layout';
import { LIST_PACE_MS, TargetList, type ListedTarget } from '../parts/lists';
import { Head, IconMark } from '../parts/Sheet';

export function ZoneSheet({ name: zone }: { name: string }): ReactNode {
  const { inspector, controls } = useText();
  const { view, config } = usePaced((state) => state, LIST_PACE_MS);
  const targets = (config?.pools ?? [])
    .filter(({ zones }) => zones.includes(zone))
    .map(({ name }): ListedTarget => {
      const nodes = view?.pools.find((pool) => pool.name === name)?.nodesByZone.get(zone) ?? 0;
      return { kind: 'pool', name, note: inspector.nodeCount(nodes) };
    });
  return (
    <>
      <Head mark={<IconMark icon={MapPin} />} title={zone} about={inspector.about.zone} />
      <Section title={controls.panel.pools}>
        <TargetList targets={targets} />
      </Section>
    </>
  );
}
