import { clsx } from 'clsx';
import { Ban, Check, CircleX, Hourglass, Lock, LogOut, Power, Tag, Unplug, Zap, type LucideIcon } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Amounts, NodeStatus, NodeView } from '../../engine/views/views';
import { formatTaint } from '../../kube/taints';
import type { Catalog } from '../../text/catalog';
import { formatClock, formatPercent } from '../../text/format';
import { select } from '../state/commands';
import { useInTurn } from '../state/hooks/use-in-turn';
import { usePaced } from '../state/hooks/use-paced';
import { useText } from '../state/text';
import { AppStrip, Pods } from './Pods';
import { useIsEntering } from './fading';
import { cellOf } from './grid';
import { FULL_NODE_WIDTH, type Grid } from './layout';

const LETTER_WIDTH = 5.6;
const ICON_ROOM = 62;

const STATUS_ICONS: Record<Exclude<NodeStatus, 'ready'>, LucideIcon> = {
  booting: Power,
  unneeded: Hourglass,
  draining: LogOut,
  cordoned: Lock,
  failed: CircleX,
  reclaimed: Zap,
  notReady: Unplug,
};

/** Whether the selected pods may run on a node; null when no pods are selected. */
export type Access = 'allowed' | 'barred' | null;

/** Rounded down, to match kubectl and the explanations. */
const percentOf = (node: NodeView, amount: 'requested' | 'used', resource: keyof Amounts): number =>
  Math.floor((100 * node[amount][resource]) / Math.max(1, node.allocatable[resource]));

/** The names of nodes, and of zones, differ only at the end. */
export const endingOf = (name: string): string => name.slice(name.lastIndexOf('-') + 1);

const ownTagsOf = ({ ownTaints, ownLabels }: NodeView): string[] => [
  ...ownTaints.map(formatTaint),
  ...Object.entries(ownLabels).map(([key, value]) => `${key}=${value}`),
];

function describeNode(node: NodeView, t: Catalog): string {
  const { node: words, resources } = t.stage.graph;
  const load = (label: string, resource: keyof Amounts): string =>
    words.load(
      label,
      formatPercent(percentOf(node, 'requested', resource)),
      formatPercent(percentOf(node, 'used', resource)),
    );
  const heading = `${node.name} · ${node.zone} · ${words.pods(node.podCount)}`;
  return [heading, load(resources.cpu, 'cpuMilli'), load(resources.memory, 'memoryBytes'), ...ownTagsOf(node)].join(
    '\n',
  );
}

export const Meter = memo(function Meter({ requested, used }: { requested: number; used: number }): ReactNode {
  return (
    <span className="meter">
      <span style={{ width: `${requested}%` }} />
      <span style={{ width: `${used}%` }} />
    </span>
  );
});

function Countdown({ until, word }: { until: number; word: (countdown: string) => string }): ReactNode {
  return word(usePaced((state) => formatClock(until - state.time)));
}

/** Shows as much text as fits in `width`. */
function Caption({ node, width }: { node: NodeView; width: number }): ReactNode {
  const words = useText().stage.graph.node;
  const { status, dueAt } = node;
  if (status === 'ready') {
    const cpu = formatPercent(percentOf(node, 'requested', 'cpuMilli'));
    const memory = formatPercent(percentOf(node, 'requested', 'memoryBytes'));
    return width >= 126 ? words.requested(cpu, memory) : width >= 68 ? words.requestedCpu(cpu) : cpu;
  }
  if (dueAt === null) return words.statuses[status];
  const inWords = status === 'booting' ? words.readyIn : words.goesIn;
  return (
    <>
      {width >= 104 && `${words.statuses[status]} · `}
      <Countdown until={dueAt} word={width >= FULL_NODE_WIDTH ? inWords : String} />
    </>
  );
}

interface NodeCardProps {
  node: NodeView;
  grid: Grid;
  magnified: number;
  withPods: boolean;
  withZone: boolean;
  access: Access;
  selected: boolean;
  leaving: boolean;
}

const DrawnNode = memo(function DrawnNode(props: NodeCardProps): ReactNode {
  const { node, grid, magnified, withPods, withZone, access, selected, leaving } = props;
  const box = cellOf(grid, node.slot);
  const entering = useIsEntering();
  const t = useText();
  const words = t.stage.graph.node;
  const { name, status } = node;
  const [width, height] = [box.width * magnified, box.height * magnified];
  const roomy = height >= 90;
  const padding = roomy ? '6px 8px' : withPods ? '3px 5px' : '0 4px 2px';
  const StatusIcon = status === 'ready' ? null : STATUS_ICONS[status];
  const AccessIcon = access === 'allowed' ? Check : Ban;
  const podArea = { width: width - (roomy ? 18 : 12), height: Math.max(8, height - (roomy ? 66 : 49)) };
  const caption = (
    <p className="node-status shrink-0 truncate tabular-nums">
      <Caption node={node} width={width} />
    </p>
  );
  return (
    <div
      inert={leaving}
      data-status={status}
      data-access={access}
      className={clsx(
        'node absolute top-0 left-0 flex origin-top-left flex-col justify-between rounded-lg',
        entering && 'entering',
      )}
      style={{ translate: `${box.x}px ${box.y}px`, width, height, scale: 1 / magnified, padding }}
    >
      <button
        type="button"
        tabIndex={-1}
        aria-label={`${words.label(name, words.statuses[status])}${access ? `, ${words[access]}` : ''}`}
        aria-pressed={selected}
        data-node={leaving ? undefined : name}
        className="graph-card absolute -inset-px rounded-[inherit] border border-transparent"
        onPointerEnter={({ currentTarget }) => (currentTarget.title = describeNode(node, t))}
        onClick={() => select({ kind: 'node', name })}
      />
      <p className="flex items-center gap-1 text-muted">
        <span className="mr-auto truncate">
          {name.length * LETTER_WIDTH < width - ICON_ROOM ? name : `#${endingOf(name)}`}
        </span>
        {width >= 104 && status === 'ready' && ownTagsOf(node).length > 0 && (
          <Tag aria-hidden className="size-3 shrink-0" />
        )}
        {width >= 84 && withZone && <span className="rounded bg-sunken px-1">{endingOf(node.zone)}</span>}
        {access && <AccessIcon aria-hidden className="node-access size-3 shrink-0" />}
        {StatusIcon && <StatusIcon aria-hidden className="node-status size-3 shrink-0" />}
      </p>
      {withPods && node.pods && <Pods pods={node.pods} cpuMilli={node.allocatable.cpuMilli} area={podArea} />}
      {withPods && !node.pods && <p className="text-muted">{words.pods(node.podCount)}</p>}
      {!withPods &&
        height >= 40 &&
        (node.pods && status === 'ready' ? (
          <AppStrip pods={node.pods} cpuMilli={node.allocatable.cpuMilli} />
        ) : (
          caption
        ))}
      <div className={clsx('pointer-events-none grid', roomy ? 'gap-0.5' : 'gap-px')}>
        <Meter requested={percentOf(node, 'requested', 'cpuMilli')} used={percentOf(node, 'used', 'cpuMilli')} />
        <Meter requested={percentOf(node, 'requested', 'memoryBytes')} used={percentOf(node, 'used', 'memoryBytes')} />
        {withPods && caption}
      </div>
    </div>
  );
});

export const NodeCard = memo(function NodeCard(props: NodeCardProps): ReactNode {
  const shown = useInTurn(props);
  return shown && <DrawnNode {...shown} selected={props.selected} leaving={props.leaving} />;
});
