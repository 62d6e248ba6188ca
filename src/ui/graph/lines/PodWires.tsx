import type { ReactNode } from 'react';
import type { CoreCatalog } from '../../../text/english-core';
import { useGuessing } from '../../state/guide';
import { useDeep } from '../../state/hooks/use-deep';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { metricLabel } from '../../state/view-selectors';
import { appFactsOf, openPartOf, type AppFacts } from '../apps/app-facts';
import { cardHeight } from '../layout/boxes';
import type { Layout } from '../layout/layout';
import { APPS_PACE } from '../pace';
import { Wire } from './Wire';
import { addingPath, podsPath, readingPath } from './paths';

interface Wiring {
  autoscaler: 'HPA' | 'VPA' | 'MPA';
  /** Null if it reads no pods. */
  reads: string | null;
  changes: { to: 'pending' | 'pods'; text: string; decision?: number } | null;
}

function wiringOf({ hpa, vpa, readyPods }: AppFacts, part: 'hpa' | 'vpa', t: CoreCatalog): Wiring | null {
  const words = t.stage.graph.wires;
  if (part === 'hpa' && hpa) {
    const { kind, state, change, podsRead, reading, recommendation } = hpa;
    const autoscaler = kind === 'hpa' ? 'HPA' : 'MPA';
    const metric = metricLabel(reading.name, t);
    const willRead = state === 'starting' && reading.unit !== 'plain';
    const reads = podsRead ? words.reads(metric, podsRead) : willRead ? words.readsPods(metric) : null;
    if (state === 'off') return null;
    if (change) {
      const [more, decision] = [change.to - change.from, change.time];
      // Those that the card counts as not yet Ready, which may come from several increases.
      const coming = change.to - Math.max(readyPods, change.first);
      const text = more < 0 ? words.removesPods(-more) : coming > 0 ? words.addsPods(coming) : words.addedPods(more);
      return { autoscaler, reads, changes: { to: more > 0 ? 'pending' : 'pods', text, decision } };
    }
    if (state === 'holding' && recommendation !== null && recommendation < readyPods)
      return { autoscaler, reads, changes: { to: 'pods', text: words.waitsToRemove } };
    const isStuck = state === 'atMax' || state === 'unknown';
    return { autoscaler, reads, changes: isStuck ? null : { to: 'pending', text: words.addsWhenNeeded } };
  }
  if (!vpa) return null;
  const { kind, state, change } = vpa;
  const common = { autoscaler: kind === 'vpa' ? 'VPA' : 'MPA', reads: words.readsUsage } as const;
  if (!change) return { ...common, changes: state === 'waiting' ? { to: 'pods', text: words.waitsToResize } : null };
  const text = (change.inPlace ? words.resizesPods : words.evictsPods)(change.pods);
  return { ...common, changes: { to: 'pods', text, decision: change.time } };
}

/** The wires of one app, since more would cross: the selected one, or else the one whose autoscaler acted last. */
export function PodWires({ layout }: { layout: Layout }): ReactNode {
  const t = useText();
  const guessing = useGuessing((state) => state.guessing);
  const target = usePlayground((state) => state.target);
  const cards = layout.cards.filter(({ kind }) => kind === 'workload');
  const shown = usePaced(
    useDeep(({ view }) => {
      const apps = (view?.workloads ?? [])
        .filter(({ app, hpa, vpa }) => (hpa ?? vpa) && cards.some(({ name }) => name === app))
        .flatMap((workload) => (view ? [appFactsOf(view, workload, guessing)] : []));
      const rankOf = (facts: AppFacts): number => {
        if (facts.app === target?.name) return Infinity;
        const actedAt = Math.max(facts.hpa?.change?.time ?? -2, facts.vpa?.change?.time ?? -2);
        return Math.max(actedAt, openPartOf(facts, null) ? -1 : -2);
      };
      const [facts] = apps.toSorted((first, second) => rankOf(second) - rankOf(first));
      if (!facts) return null;
      const part = openPartOf(facts, target);
      const gauges = Number(facts.hpa !== null) + Number(facts.vpa !== null);
      return {
        app: facts.app,
        gauges,
        isPendingEmpty: view?.totals.pendingPods === 0,
        lit: part !== null,
        ...wiringOf(facts, part ?? (facts.hpa ? 'hpa' : 'vpa'), t),
      };
    }),
    APPS_PACE,
  );
  const card = cards.find(({ name }) => name === shown?.app);
  if (!shown?.autoscaler || !card) return null;
  const { autoscaler, lit, reads, changes } = shown;
  const box = { ...card, height: cardHeight(card.size, shown.gauges, lit) };
  const reading = reads && readingPath(layout, box);
  return (
    <>
      {reading && <Wire way={reading} autoscaler={autoscaler} role="reads" lit={lit} text={reads} />}
      {changes && (
        <Wire
          way={changes.to === 'pending' ? addingPath(layout, box, shown.isPendingEmpty) : podsPath(layout, box)}
          autoscaler={autoscaler}
          role="changes"
          lit={lit}
          text={changes.text}
          decision={changes.decision}
        />
      )}
    </>
  );
}
