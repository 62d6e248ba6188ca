import { useEffect, useState, type ReactNode } from 'react';
import type { CaGauge } from '../../../engine/views/gauges';
import type { CoreCatalog } from '../../../text/english-core';
import { useGuessing } from '../../state/guide';
import { elementOf, type Target } from '../../state/targets';
import { useText } from '../../state/text';
import { useIsSelected } from '../Selectable';
import { nodeGaugeHeight, useNodeGauges } from '../gauges/NodeGauges';
import { isNodeGaugeActive } from '../gauges/activity';
import { middleOf, rightOf, type Box, type Point } from '../layout/boxes';
import type { Layout } from '../layout/layout';
import { SLOW_PACE_MS } from '../pace';
import { Wire } from './Wire';
import { nodesPath, poolPath } from './paths';

/** Where the pools draw a node or a pool, in the graph's coordinates. Null if it is not in sight there. */
function findInPools(target: Target, pools: Box): Box | null {
  const element = elementOf(target);
  const block = element?.closest('.react-flow__node')?.getBoundingClientRect();
  if (!element || !block?.width) return null;
  const { left, width, right, bottom } = element.getBoundingClientRect();
  // An arrow must not cover a node's state on its upper edge.
  const { top } = (element.querySelector(':scope > [data-on-edge]') ?? element).getBoundingClientRect();
  if (left < block.left - 1 || right > block.right + 1 || top < block.top - 1 || bottom > block.bottom + 1) return null;
  const scaled = (length: number): number => Math.round((length * pools.width) / block.width);
  const [x, y] = [pools.x + scaled(left - block.left), pools.y + scaled(top - block.top)];
  return { x, y, width: scaled(width), height: scaled(bottom - top) };
}

/** The pools draw at their own pace and may scroll, so the place is looked up again and again. */
function usePlaceOf(kind: 'node' | 'pool', name: string | null | undefined, pools: Box): Box | null {
  const [found, setFound] = useState<{ name: string; box: Box | null } | null>(null);
  useEffect(() => {
    if (!name) return undefined;
    const look = (): void => {
      const next = { name, box: findInPools({ kind, name }, pools) };
      setFound((last) => (JSON.stringify(last) === JSON.stringify(next) ? last : next));
    };
    // After the next paint, when measuring costs no layout.
    const [first, later] = [setTimeout(look), setInterval(look, SLOW_PACE_MS)];
    return () => {
      clearTimeout(first);
      clearInterval(later);
    };
  }, [kind, name, pools]);
  return found && found.name === name ? found.box : null;
}

function caChange({ state, nodes }: CaGauge, guessing: boolean, t: CoreCatalog): string | null {
  const words = t.stage.graph.wires;
  if (state === 'adding') return words.addsNodes(nodes);
  if (state === 'removing') return words.removesNodes(nodes);
  if (state === 'waiting') return words.willRemoveNodes(nodes);
  return state === 'scanning' && guessing ? words.addsHowMany : null;
}

const drawnBox = (box: Box, lit: boolean): Box => {
  const height = nodeGaugeHeight(box, lit);
  return { ...box, y: middleOf(box) - height / 2, height };
};

function between(from: Box, to: Box): Point[] {
  const y = middleOf(to);
  const [start, end] = from.x < to.x ? [rightOf(from) + 4, to.x] : [from.x - 4, rightOf(to)];
  return [
    [start, y],
    [end, y],
  ];
}

export function NodeWires({ layout }: { layout: Layout }): ReactNode {
  const t = useText();
  const gauges = useNodeGauges();
  const guessing = useGuessing((state) => state.guessing);
  const isCaSelected = useIsSelected({ kind: 'ca', name: '' });
  const isNapSelected = useIsSelected({ kind: 'nap', name: '' });
  const node = usePlaceOf('node', gauges?.ca.node?.name, layout.pools);
  const pool = usePlaceOf('pool', gauges?.nap.pool, layout.pools);
  if (!gauges || gauges.ca.state === 'off') return null;
  const { ca, nap } = gauges;
  const change = caChange(ca, guessing, t);
  const readsPending = isCaSelected || ['scanning', 'adding', 'refused'].includes(ca.state);
  const isNapLit = isNapSelected || isNodeGaugeActive(nap);
  const caBox = drawnBox(layout.ca, isCaSelected || isNodeGaugeActive(ca));
  const napBox = layout.nap && drawnBox(layout.nap, isNapLit);
  return (
    <>
      <Wire
        way={{ points: between(layout.pending, caBox), label: null }}
        autoscaler="CA"
        role="reads"
        lit={readsPending}
      />
      {napBox && nap.state !== 'off' && !layout.phone && (
        <Wire way={{ points: between(caBox, napBox), label: null }} autoscaler="NAP" role="reads" lit={isNapLit} />
      )}
      {(change || ca.state === 'steady') && (
        <Wire
          way={nodesPath(layout, caBox, node)}
          autoscaler="CA"
          role="changes"
          lit={change !== null || isCaSelected}
          text={change ?? t.stage.graph.wires.addsNodesWhenNeeded}
          decision={ca.state === 'adding' ? ca.timer?.since : ca.state === 'removing' ? -1 : undefined}
          raised
        />
      )}
      {napBox && pool && (
        <Wire
          way={poolPath(layout, napBox, pool)}
          autoscaler="NAP"
          role="changes"
          lit
          decision={nap.timer?.since}
          raised
        />
      )}
    </>
  );
}
