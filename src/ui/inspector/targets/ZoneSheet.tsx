import { MapPin } from 'lucide-react';
import type { ReactNode } from 'react';
import { sumBy } from 'es-toolkit';
import { nodeLimitsOf } from '../../../scenario/pool-size';
import { formatClock } from '../../../text/format';
import { useFullText } from '../../state/full-text';
import { usePaced } from '../../state/hooks/use-paced';
import { useText } from '../../state/text';
import { Section } from '../parts/layout';
import { LIST_PACE_MS, TargetList, type ListedTarget } from '../parts/lists';
import { Head, IconMark } from '../parts/Sheet';
import { Answer } from '../why/Answer';

/** A zone decides nothing, so its Why is what limits its nodes and what ties pods to it. */
function ZoneWhy({ zone }: { zone: string }): ReactNode {
  const { world, ca } = useFullText();
  const words = world.zones;
  const { view, config } = usePaced((state) => state, LIST_PACE_MS);
  if (!view || !config) return null;
  const faults = config.faults.flatMap(({ kind, zone: place = zone, pool, machineFamily, spot, until }) => {
    const end = until === null ? null : formatClock(until);
    if (place !== zone) return [];
    if (kind === 'loseZone') return words.lost(end);
    const machines = [pool, machineFamily, spot && ca.classes.rule.spot].filter(Boolean).join(' ');
    return kind === 'stockout' ? words.stockout(machines || null, end) : [];
  });
  const pools = config.pools
    .filter(({ zones }) => zones.includes(zone))
    .map(({ name, autoscaling }) => {
      if (!autoscaling) return words.fixed(name);
      const { minNodes, maxNodes, total } = nodeLimitsOf(autoscaling);
      return words[total ? 'inAll' : 'perZone'](name, minNodes, maxNodes);
    });
  const disks = view.disks.flatMap(({ zone: place, app, count }) =>
    place === zone && app !== null ? words.disks(app, count) : [],
  );
  return (
    <Answer>
      <Section title={words.title(sumBy(view.pools, ({ nodesByZone }) => nodesByZone.get(zone) ?? 0))}>
        {[...new Set([...faults, ...(pools.length > 0 ? pools : [words.noPool]), ...disks])].map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
      </Section>
    </Answer>
  );
}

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
      <ZoneWhy zone={zone} />
      <Section title={controls.panel.pools}>
        <TargetList targets={targets} />
      </Section>
    </>
  );
}
