import { sumBy } from 'es-toolkit';
import { Ban, Clock, TriangleAlert } from 'lucide-react';
import { memo, useMemo, type ReactNode } from 'react';
import type { NodeView } from '../../../engine/views/views';
import { formatTaint } from '../../../kube/taints';
import type { CoreCatalog } from '../../../text/english-core';
import { formatClock, formatPercent } from '../../../text/format';
import type { Resource } from '../../../worker/node-columns';
import { appColor } from '../../state/app-colors';
import { COUNTDOWN_PACE } from '../../state/hooks/pace';
import { useInTurn } from '../../state/hooks/use-in-turn';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground, type PlaygroundState } from '../../state/store';
import { targetAttributes } from '../../state/targets';
import { useText } from '../../state/text';
import { isFastForwarding, selectedName } from '../../state/view-selectors';
import { textWidthOf } from '../text-width';
import { labelWidthOf, WIDE_BAR, type Box } from './layout';
import { endingOf } from './outline';
import { Pod, usedPercentOf } from './Pod';
import { selectable } from './selectable';

/** Below this many pixels a pod, a bar is filled by app instead. */
const NARROWEST_POD = 3;

/** Whether the selected pods may run on a node; null when no pods are selected. */
export type Access = 'allowed' | 'barred' | null;

const spotlitApp = (state: PlaygroundState): string | null => selectedName(state, 'workload');

function describeNode(node: NodeView, access: Access, t: CoreCatalog): string {
  const { node: words, resources } = t.stage.pools;
  // Rounded down, to match kubectl and the explanations.
  const share = (amount: 'requested' | 'used', resource: Resource): string =>
    formatPercent(Math.floor((100 * node[amount][resource]) / Math.max(1, node.allocatable[resource])));
  return [
    `${node.name} · ${words.statuses[node.status]} · ${words.pods(node.podCount)}`,
    ...(['cpuMilli', 'memoryBytes'] as const).map((resource) =>
      words.load(resources[resource], share('requested', resource), share('used', resource)),
    ),
    ...node.ownTaints.map(formatTaint),
    ...Object.entries(node.ownLabels).map(([key, value]) => `${key}=${value}`),
    ...(access ? [words[access]] : []),
  ].join('\n');
}

export function useCountdown(until: number): string {
  const words = useText().stage.pools;
  const seconds = usePaced(({ time }) => Math.max(0, Math.ceil(until - time)), COUNTDOWN_PACE);
  return seconds < 100 ? words.seconds(seconds) : formatClock(seconds);
}

function Countdown({ until, word }: { until: number; word: (countdown: string) => string }): ReactNode {
  return ` · ${word(useCountdown(until))}`;
}

function BootProgress({ since, until }: { since: number; until: number }): ReactNode {
  const percent = usePaced(({ time }) => Math.round((100 * (time - since)) / Math.max(1, until - since)));
  return (
    <span className="boot-progress">
      <span style={{ width: `${percent}%` }} />
    </span>
  );
}

const hasRoom = ({ status }: NodeView): boolean => status !== 'booting' && status !== 'failed';

/** A lower bar has no edge to spare for a caption. */
const LEAST_HEIGHT_FOR_EDGE = 24;

/** The node's state in words, or else its own taints. It says less, or moves to the edge, rather than cover pods. */
function State({
  node,
  width,
  height,
  free,
}: {
  node: NodeView;
  width: number;
  height: number;
  free: number;
}): ReactNode {
  const words = useText().stage.pools.node;
  const { status, dueAt, ownTaints } = node;
  // The CA's own taints say no more than the state does.
  const taint = ownTaints.find(({ key }) => !key.endsWith('ClusterAutoscaler'));
  if (status === 'ready' && !taint) return null;
  const sentence = status === 'booting' ? words.readyIn : status === 'upgrading' ? words.waitsFor : words.goesIn;
  const name = status === 'ready' && taint ? formatTaint(taint).replace(/:\w+$/, '') : words.statuses[status];
  const needs = (after: string): number => textWidthOf(name + after, 6) + (taint ? 26 : 14);
  const [long, short] = dueAt === null ? [needs(''), needs('')] : [needs(` · ${sentence('00:00')}`), needs(' · 00:00')];
  const isOnEdge = hasRoom(node) && short > free && height >= LEAST_HEIGHT_FOR_EDGE;
  const room = isOnEdge ? width - 30 : free;
  if (!isOnEdge && hasRoom(node) && needs('') > free) {
    const Icon = taint || status === 'cordoned' ? Ban : dueAt === null ? TriangleAlert : Clock;
    return <Icon aria-hidden className="mx-0.5 size-3 shrink-0" />;
  }
  return (
    <span data-on-edge={isOnEdge || undefined} className="node-state">
      {taint && <Ban aria-hidden className="mr-0.5 inline size-2.5 align-[-1px]" />}
      {status === 'ready' ? name : <b>{name}</b>}
      {dueAt !== null && short <= room && <Countdown until={dueAt} word={long <= room ? sentence : String} />}
    </span>
  );
}

interface RoomProps {
  node: NodeView;
  resource: Resource;
  withPods: boolean;
  phone: boolean;
}

/** The node's allocatable room, with what is requested of it. */
function Room({ node, resource, withPods, phone }: RoomProps): ReactNode {
  const words = useText().stage.pools;
  const colors = usePlayground((state) => state.appColors);
  const spotlit = usePlayground(spotlitApp);
  const selected = usePlayground((state) => selectedName(state, 'pod'));
  const widthOf = (amount: number): string => `${((100 * amount) / node.allocatable[resource]).toFixed(2)}%`;
  const system = node.requested[resource] - sumBy(node.requestedByApp, (share) => share[resource]);
  const selectedSystemPod = node.pods?.find((pod) => pod.system && pod.name === selected);
  const pods = withPods ? node.pods : null;
  // At high speed most pods are new in each frame. Reusing elements is much cheaper than creating them.
  const reusesElements = isFastForwarding(usePlayground.getState());
  return (
    <div className="node-room">
      {system > 0 && (
        <span
          title={withPods ? words.node.system : undefined}
          {...(selectedSystemPod && targetAttributes({ kind: 'pod', name: selectedSystemPod.name }))}
          className="app-block text-system"
          style={{ width: widthOf(system) }}
        />
      )}
      {pods
        ? pods
            .filter((pod) => !pod.system)
            .map((pod, index) => (
              <Pod
                key={reusesElements ? index : pod.name}
                name={pod.name}
                app={pod.app}
                status={pod.status}
                color={appColor(colors, pod.app)}
                width={widthOf(pod.requested[resource])}
                usedPercent={usedPercentOf(pod, resource)}
                selected={pod.name === selected}
                paled={spotlit !== null && pod.app !== spotlit}
                nodeFirst={phone}
                words={words.pod}
              />
            ))
        : node.requestedByApp.map((share) => (
            <span
              key={share.app}
              data-paled={(spotlit !== null && share.app !== spotlit) || undefined}
              className="app-block"
              style={{ width: widthOf(share[resource]), color: appColor(colors, share.app) }}
            />
          ))}
    </div>
  );
}

interface NodeBarProps extends Box {
  node: NodeView;
  resource: Resource;
  detail: 'bars' | 'tiles';
  /** It is drawn this many times larger than its box and scaled down, so that at a high zoom its text keeps its size. */
  magnified: number;
  access: Access;
  selected: boolean;
  /** It floats above its neighbours. */
  raised: boolean;
  phone: boolean;
}

type Look = Pick<NodeBarProps, 'node' | 'resource' | 'detail' | 'selected' | 'phone' | 'width' | 'height'>;

const Contents = memo(function Contents({ node, resource, detail, selected, phone, width, height }: Look): ReactNode {
  const words = useText().stage.pools.node;
  const { name, status, dueAt } = node;
  const [isBar, number, labelWidth] = [detail === 'bars', endingOf(name), labelWidthOf(width)];
  const taken = hasRoom(node) ? node.requested[resource] / node.allocatable[resource] : 0;
  return (
    <>
      {isBar && (
        <span className="node-name" style={{ minWidth: labelWidth }}>
          {width >= WIDE_BAR ? words.short(number) : number}
        </span>
      )}
      {hasRoom(node) && (
        <Room
          node={node}
          resource={resource}
          withPods={isBar && (selected || node.podCount * NARROWEST_POD <= width - labelWidth)}
          phone={phone}
        />
      )}
      {isBar && <State {...{ node, width, height }} free={(width - labelWidth) * (1 - taken)} />}
      {status === 'booting' && dueAt !== null && <BootProgress since={node.since} until={dueAt} />}
    </>
  );
});

const Bar = memo(function Bar({ look, ...props }: Omit<NodeBarProps, 'node'> & { look: Look }): ReactNode {
  const { access, selected, raised, x, y, width, height } = props;
  const t = useText();
  const words = t.stage.pools.node;
  const { node } = look;
  const label = words.label(node.name, words.statuses[node.status]);
  return (
    <div
      {...selectable({ kind: 'node', name: node.name }, access ? `${label}, ${words[access]}` : label, selected)}
      data-status={node.status}
      data-access={access}
      data-detail={look.detail}
      data-thin={look.height < 28 || undefined}
      data-crowded={node.podCount * 2 * NARROWEST_POD > look.width - labelWidthOf(look.width) || undefined}
      data-raised={raised || undefined}
      className="node-bar"
      style={{
        left: x,
        top: y,
        width: look.width,
        height: look.height,
        scale:
          width === look.width && height === look.height ? undefined : `${width / look.width} ${height / look.height}`,
      }}
      onPointerEnter={({ currentTarget }) => (currentTarget.title = describeNode(node, access, t))}
    >
      <Contents {...look} />
    </div>
  );
});

/** It is stretched to a new place at once, which needs no layout of its pods, and is redrawn in its turn. */
export const NodeBar = memo(function NodeBar({ node, ...props }: NodeBarProps): ReactNode {
  const { resource, detail, selected, phone, magnified } = props;
  const [width, height] = [props.width * magnified, props.height * magnified];
  const look = useInTurn(
    useMemo(
      () => ({ node, resource, detail, selected, phone, width, height }),
      [node, resource, detail, selected, phone, width, height],
    ),
  );
  return look && <Bar {...props} look={look} />;
});
