import { clsx } from 'clsx';
import { useEffect, useState, useSyncExternalStore, type ReactNode } from 'react';
import { GraphPanel } from '../graph/GraphPanel';
import { ControlsPanel } from '../inspector/controls/ControlsPanel';
import { ErrorBoundary } from '../kit/ErrorBoundary';
import { Tabs } from '../kit/Tabs';
import { onDemand } from '../kit/on-demand';
import { Toasts } from '../kit/overlays/Overlays';
import { Guide } from '../learn/lessons/Guide';
import { useGuideKind, useHasControls, usePointed } from '../state/guide';
import { isStaged, usePresenting } from '../state/modes';
import { usePlayground } from '../state/store';
import { useText } from '../state/text';
import { SidePanel } from './SidePanel';

// Recharts is large, so it is loaded after the graph.
const ChartsPanel = onDemand(async () => (await import('../charts/ChartsPanel')).ChartsPanel);

const PANELS = { controls: <ControlsPanel />, graph: <GraphPanel />, side: <SidePanel />, charts: <ChartsPanel /> };
type PanelId = keyof typeof PANELS;

/** Tailwind's `lg`. */
const wideScreen = matchMedia('(min-width: 64rem)');

function watchWidth(onChange: () => void): () => void {
  wideScreen.addEventListener('change', onChange);
  return () => wideScreen.removeEventListener('change', onChange);
}

function Panel({ id, className, children }: { id: PanelId; className?: string; children?: ReactNode }): ReactNode {
  const { panels } = useText().shell.layout;
  const opened = usePlayground((state) => state.opened);
  const folded = usePresenting((state) => isStaged(state) && wideScreen.matches && state.folded.includes(id));
  if (folded) return null;
  return (
    <section
      aria-label={panels[id]}
      data-panel={id}
      className={clsx('relative min-h-0 min-w-0', id === 'graph' && 'bg-canvas', className)}
    >
      <ErrorBoundary key={opened}>{PANELS[id]}</ErrorBoundary>
      {children}
    </section>
  );
}

function SideBySide(): ReactNode {
  // The console's tables and YAML need more width than explanations do.
  const showsConsole = usePlayground(({ sideTab }) => sideTab === 'kubectl' || sideTab === 'yaml');
  const isGuided = useGuideKind() !== null;
  const hasControls = useHasControls();
  return (
    <main className="grid min-h-0 flex-1 grid-cols-[auto_minmax(0,1fr)_auto] grid-rows-[minmax(0,1fr)_clamp(200px,27dvh,280px)]">
      {isGuided ? (
        <div data-panel="guide" className="row-span-2 flex min-h-0 w-[clamp(320px,25vw,400px)] flex-col border-r">
          <Guide />
          {hasControls && <Panel id="controls" className="flex-[1_0_30%]" />}
        </div>
      ) : (
        <Panel id="controls" className="w-[264px] border-r" />
      )}
      <Panel id="graph">
        <Toasts />
      </Panel>
      <Panel id="side" className={clsx('border-l', showsConsole ? 'w-[42vw]' : 'w-[clamp(300px,23vw,400px)]')} />
      <Panel id="charts" className={clsx('border-t', isGuided ? 'col-span-2' : 'col-span-3')} />
    </main>
  );
}

function OneAtATime(): ReactNode {
  const { layout } = useText().shell;
  const [shown, setShown] = useState<PanelId>('graph');
  const hasControls = useHasControls();
  const tabs = (['graph', 'controls', 'side', 'charts'] as const).filter((id) => hasControls || id !== 'controls');
  useEffect(
    () =>
      usePointed.subscribe(({ point }) => {
        if (point) setShown(point.kind === 'chart' ? 'charts' : point.kind === 'why' ? 'side' : 'graph');
      }),
    [],
  );
  return (
    <main className="relative flex min-h-0 flex-1 flex-col">
      <Guide />
      <Tabs
        label={layout.panelsLabel}
        tabs={tabs.map((id) => ({ id, label: layout.tabs[id] }))}
        value={shown}
        onChange={setShown}
        className="flex-1 flex-col-reverse"
        barClassName="border-t *:grow *:gap-0 **:[[role=tab]]:h-11 **:[[role=tab]]:max-w-none **:[[role=tab]]:flex-1"
      >
        <Panel key={shown} id={shown} className="h-full overflow-y-auto" />
      </Tabs>
      <Toasts />
    </main>
  );
}

export function Workspace(): ReactNode {
  return useSyncExternalStore(watchWidth, () => wideScreen.matches) ? <SideBySide /> : <OneAtATime />;
}
