import { memo, type ReactNode } from 'react';
import type { PodStatus, PodView } from '../../../engine/views/views';
import type { CoreCatalog } from '../../../text/english-core';
import { formatCpu, formatMemory } from '../../../text/format';
import type { Resource } from '../../../worker/node-columns';
import { select } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { targetAttributes } from '../../state/targets';
import { currentText } from '../../state/text';
import { holdsSelection, isAbrupt } from '../../state/view-selectors';
import { arrive } from './pod-motion';

/** In steps of a tenth, so that noise in the load does not redraw every pod on every frame. */
export function usedPercentOf({ used, requested }: PodView, resource: Resource): number {
  if (used[resource] === 0) return 0;
  return Math.min(100, Math.round((10 * used[resource]) / requested[resource]) * 10);
}

function describePod({ name, status, used, requested, restarts }: PodView, t: CoreCatalog): string {
  const { pod: words, resources } = t.stage.pools;
  return [
    words.label(name, words.statuses[status]),
    words.load(resources.cpuMilli, formatCpu(used.cpuMilli), formatCpu(requested.cpuMilli)),
    words.load(resources.memoryBytes, formatMemory(used.memoryBytes), formatMemory(requested.memoryBytes)),
    ...(restarts > 0 ? [words.restarts(restarts)] : []),
  ].join('\n');
}

const findNodeOf = (name: string) =>
  usePlayground.getState().view?.nodes.find(({ pods }) => pods?.some((pod) => pod.name === name));

/** Formatted only for the pod under the pointer, because the figures change on every frame. */
function tipFor(name: string): string {
  const pods = findNodeOf(name)?.pods ?? usePlayground.getState().view?.pendingPods;
  const pod = pods?.find((candidate) => candidate.name === name);
  return pod ? describePod(pod, currentText()) : '';
}

/** A finger covers several pods, so on a phone the first tap selects their node. */
function choose(name: string, nodeFirst: boolean): void {
  const node = findNodeOf(name);
  const takesNode = nodeFirst && node && !holdsSelection(node, usePlayground.getState());
  select(takesNode ? { kind: 'node', name: node.name } : { kind: 'pod', name });
}

interface PodProps {
  name: string;
  app: string;
  color: string;
  status: PodStatus;
  /** A CSS length. */
  width: string;
  usedPercent?: number;
  selected: boolean;
  paled?: boolean;
  nodeFirst?: boolean;
  words: CoreCatalog['stage']['pools']['pod'];
  children?: string;
}

/** It has no hooks, whose state for hundreds of pods would lengthen every garbage collection. */
export const Pod = memo(function Pod(props: PodProps): ReactNode {
  const {
    name,
    app,
    color,
    status,
    width,
    usedPercent = 0,
    selected,
    paled,
    nodeFirst = false,
    words,
    children,
  } = props;
  const isFilled = status === 'ready' || status === 'terminating';
  return (
    <button
      ref={arrive}
      type="button"
      tabIndex={-1}
      {...targetAttributes({ kind: 'pod', name })}
      aria-label={words.label(name, words.statuses[status])}
      aria-pressed={selected}
      data-app={app}
      data-status={status}
      // Each fading pod gets a layer of its own, and in a jump hundreds may go at once.
      data-fades={(status === 'terminating' && !isAbrupt(usePlayground.getState())) || undefined}
      data-paled={paled || undefined}
      className="pod-block"
      style={{ width, color, backgroundSize: isFilled ? `100% ${usedPercent}%` : undefined }}
      onPointerEnter={({ currentTarget }) => (currentTarget.title = tipFor(name))}
      onClick={({ detail: clicks }) => choose(name, nodeFirst && clicks > 0)}
    >
      {children && <span>{children}</span>}
    </button>
  );
});
