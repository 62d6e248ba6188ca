import { clsx } from 'clsx';
import { memo, type CSSProperties, type ReactNode } from 'react';
import type { PodStatus, PodView } from '../../engine/views/views';
import type { Catalog } from '../../text/catalog';
import { formatCpu, formatMemory } from '../../text/format';
import { appColor } from '../state/app-colors';
import { select } from '../state/commands';
import type { Size } from '../state/hooks/use-size';
import { usePlayground } from '../state/store';
import { useText } from '../state/text';
import { isFastForwarding, selectedName } from '../state/view-selectors';
import { useIsEntering, useLeavers } from './fading';
import type { Box } from './layout';
import { spotlitApp } from './outline';
import { packPods } from './pod-packing';

interface PodProps extends Box {
  name: string;
  color: string;
  status: PodStatus;
  /** CPU used, as a percentage of the request. */
  usePercent: number;
  selected: boolean;
  faded: boolean;
  leaving: boolean;
}

const Pod = memo(function Pod(props: PodProps): ReactNode {
  const { name, color, status, usePercent, selected, faded, leaving, x, y, width, height } = props;
  const words = useText().stage.graph.pod;
  const entering = useIsEntering();
  const style: CSSProperties & { '--use': string } = {
    left: x,
    top: y,
    width,
    height,
    color,
    '--use': `${usePercent}%`,
  };
  return (
    <button
      type="button"
      tabIndex={-1}
      inert={leaving}
      aria-label={words.label(name, words.statuses[status])}
      aria-pressed={selected}
      data-pod={leaving ? undefined : name}
      data-status={status}
      className={clsx('pod absolute', entering && 'entering', faded && !leaving && 'opacity-25')}
      style={style}
      onClick={() => select({ kind: 'pod', name })}
    />
  );
});

/** In steps of a tenth, so that noise in the load does not redraw every pod on every frame. */
function usedPercentOf({ used, requested }: PodView): number {
  if (used.cpuMilli === 0) return 0;
  return Math.min(100, Math.round((10 * used.cpuMilli) / requested.cpuMilli) * 10);
}

function describePod({ name, status, used, requested, restarts }: PodView, t: Catalog): string {
  const { pod: words, resources } = t.stage.graph;
  return [
    words.label(name, words.statuses[status]),
    words.load(resources.cpu, formatCpu(used.cpuMilli), formatCpu(requested.cpuMilli)),
    words.load(resources.memory, formatMemory(used.memoryBytes), formatMemory(requested.memoryBytes)),
    ...(restarts > 0 ? [words.restarts(restarts)] : []),
  ].join('\n');
}

interface PodsProps {
  pods: PodView[];
  /** The CPU that the whole area represents. */
  cpuMilli: number;
  area: Size;
}

/** On a tile too small for pods: each app's share of the node's CPU. */
export function AppStrip({ pods, cpuMilli }: Omit<PodsProps, 'area'>): ReactNode {
  const colors = usePlayground((state) => state.appColors);
  const requestedByColor = new Map<string, number>();
  for (const { app, requested } of pods) {
    const color = appColor(colors, app);
    requestedByColor.set(color, (requestedByColor.get(color) ?? 0) + requested.cpuMilli);
  }
  return (
    <div className="mb-0.5 flex max-h-5 grow gap-px">
      {[...requestedByColor].map(([background, requested]) => (
        <span
          key={background}
          className="rounded-xs"
          style={{ background, width: `${(100 * requested) / cpuMilli}%` }}
        />
      ))}
    </div>
  );
}

export function Pods({ pods, cpuMilli, area }: PodsProps): ReactNode {
  const t = useText();
  const colors = usePlayground((state) => state.appColors);
  const selected = usePlayground((state) => selectedName(state, 'pod'));
  const spotlit = usePlayground(spotlitApp);
  const ordered = pods.toSorted((first, second) => Number(second.system) - Number(first.system));
  const shares = ordered.map(({ requested }) => requested.cpuMilli / cpuMilli);
  const boxes = packPods(shares, area);
  const placed = ordered.flatMap((pod, index) => {
    const box = boxes[index];
    const { name, app, status } = pod;
    const faded = spotlit !== null && app !== spotlit;
    return box ? [{ ...box, name, status, faded, color: appColor(colors, app), usePercent: usedPercentOf(pod) }] : [];
  });
  // At high speed most pods are new in each frame. Reusing elements is much cheaper than creating them.
  const fastForwarding = isFastForwarding(usePlayground.getState());
  const leavers = useLeavers(placed);

  // Formatted only for the pod under the pointer, because the figures change on every frame.
  function showFigures({ target }: { target: EventTarget }): void {
    if (!(target instanceof HTMLElement)) return;
    const pod = pods.find(({ name }) => name === target.dataset.pod);
    if (pod) target.title = describePod(pod, t);
  }

  return (
    <div className="pointer-events-none relative" style={area} onPointerOver={showFigures}>
      {[...placed, ...leavers].map((pod, index) => (
        <Pod
          key={fastForwarding ? index : pod.name}
          {...pod}
          selected={pod.name === selected}
          leaving={index >= placed.length}
        />
      ))}
    </div>
  );
}
