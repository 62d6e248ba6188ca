import { ChartLine, SlidersHorizontal } from 'lucide-react';
import { useLayoutEffect, type ReactNode } from 'react';
import { Group, Panel, Separator, usePanelCallbackRef } from 'react-resizable-panels';
import { ChartsPanel } from '../../charts/ChartsPanel';
import { Playback } from '../../charts/Playback';
import { Button } from '../../kit/Button';
import { Authoring, Guide } from '../../learn/lessons/Guide';
import { Sheet } from '../../learn/lessons/sheet';
import { useGuideKind, usePointed } from '../../state/guide';
import { setPanelSize, showInSheet, usePanels, type FoldingPanel } from '../../state/panels';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { SidePanel } from './SidePanel';
import { GraphRegion, Region } from './regions';

/** Folded, the sheet keeps its row of buttons. */
const FOLDED_PX = 56;

/** The loop of this many apps needs the charts' room, so the sheet begins with the timeline alone. */
const MANY_APPS = 4;
const TIMELINE_PX = FOLDED_PX + 44;

const VIEWS = {
  side: { icon: SlidersHorizontal, content: <SidePanel />, point: 'why' },
  charts: { icon: ChartLine, content: <ChartsPanel playback={false} />, point: 'chart' },
};

interface ViewButtonProps {
  view: FoldingPanel;
  pressed: boolean;
  onClick: () => void;
}

function ViewButton({ view, pressed, onClick }: ViewButtonProps): ReactNode {
  const { panels } = useText().shell.layout;
  const isPointed = usePointed(({ point }) => point?.kind === VIEWS[view].point);
  return (
    <Button
      icon={VIEWS[view].icon}
      aria-label={panels[view]}
      aria-pressed={pressed}
      data-pointed={isPointed && !pressed ? 'sheet' : undefined}
      className="size-11 rounded-xl aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent-ink"
      onClick={onClick}
    />
  );
}

/** The phone's layout: the graph, and one sheet for the lesson, the inspector or the charts. */
export function WithSheet(): ReactNode {
  const { resize } = useText().shell.layout;
  const isGuided = useGuideKind() !== null;
  const hasTarget = usePlayground(({ target }) => target !== null);
  const asked = usePanels(({ sheet }) => sheet);
  const view = asked ?? (isGuided ? null : hasTarget ? 'side' : 'charts');
  const hasManyApps = usePlayground((state) => (state.view?.workloads.length ?? 0) >= MANY_APPS);
  const share = usePanels(({ sizes }) => sizes.sheet);
  const isLow = hasManyApps && view === 'charts' && asked === null && share === undefined;
  const size = isLow ? TIMELINE_PX : `${share ?? (view === 'charts' && !isGuided ? 32 : 44)}%`;
  const [handle, panelRef] = usePanelCallbackRef();
  useLayoutEffect(() => handle?.resize(size), [handle, size, view]);

  // Pressed again, a button returns to the lesson, or else folds the sheet.
  function press(pressed: FoldingPanel): void {
    if (handle?.isCollapsed()) handle.resize(size);
    else if (pressed === view && !isLow) return isGuided ? showInSheet(null) : handle?.collapse();
    return showInSheet(pressed);
  }
  const buttons = (['side', 'charts'] as const).map((each) => (
    <ViewButton key={each} view={each} pressed={each === view && !isLow} onClick={() => press(each)} />
  ));
  const content = view && (
    <Region id={view} className="h-auto! flex-1 overflow-hidden">
      {VIEWS[view].content}
    </Region>
  );
  return (
    <Group
      orientation="vertical"
      className="bg-canvas"
      onLayoutChanged={({ sheet = 0 }, { isUserInteraction }) => {
        if (isUserInteraction && !handle?.isCollapsed()) setPanelSize('sheet', sheet);
      }}
    >
      <Panel id="graph" minSize={96}>
        <GraphRegion />
      </Panel>
      <Separator
        aria-label={resize.sheet}
        className="grid h-4 place-items-center rounded-t-2xl border border-b-0 bg-surface -outline-offset-2"
      >
        <span className="h-1 w-9 rounded-full bg-line-strong" />
      </Separator>
      <Panel
        id="sheet"
        panelRef={panelRef}
        defaultSize="44%"
        collapsible
        collapsedSize={FOLDED_PX}
        minSize={TIMELINE_PX}
      >
        <div className="flex h-full flex-col bg-surface">
          <Authoring />
          {isGuided ? (
            <Sheet value={{ content, buttons }}>
              <Guide />
            </Sheet>
          ) : (
            <>
              {content}
              <div className="flex h-14 shrink-0 items-center gap-1.5 border-t px-3">
                <div className="min-w-0 flex-1">
                  <Playback />
                </div>
                {buttons}
              </div>
            </>
          )}
        </div>
      </Panel>
    </Group>
  );
}
