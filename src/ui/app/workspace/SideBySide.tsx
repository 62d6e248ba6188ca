import { clsx } from 'clsx';
import { PanelRightClose, PanelRightOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { Group, Panel } from 'react-resizable-panels';
import { ChartsPanel } from '../../charts/ChartsPanel';
import { IconButton } from '../../kit/Button';
import { Authoring, Guide } from '../../learn/lessons/Guide';
import { useGuideKind } from '../../state/guide';
import { toggleChartsEnlarged, togglePanel, usePanels } from '../../state/panels';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { Edge } from './Edge';
import { SidePanel } from './SidePanel';
import { GraphRegion, Region } from './regions';
import { useSizedPanel } from './use-sized-panel';

/** Folded, the charts keep playback and the timeline, and the side panel keeps the button that unfolds it. */
const FOLDED_CHARTS_PX = 52;
const FOLDED_SIDE_PX = 40;

function GraphAndCharts(): ReactNode {
  const { resize } = useText().shell.layout;
  const enlarged = usePanels((state) => state.chartsEnlarged);
  const { panel, onLayoutChanged } = useSizedPanel(
    'charts',
    enlarged ? 'enlargedCharts' : 'charts',
    enlarged ? '53%' : '31%',
  );
  return (
    <Group orientation="vertical" onLayoutChanged={onLayoutChanged}>
      <Panel id="graph" minSize={200}>
        <GraphRegion />
      </Panel>
      <Edge label={resize.charts} />
      <Panel {...panel} collapsible collapsedSize={FOLDED_CHARTS_PX} minSize={120}>
        <Region id="charts" className="overflow-hidden">
          <ChartsPanel enlarged={enlarged} onEnlarge={toggleChartsEnlarged} />
        </Region>
      </Panel>
    </Group>
  );
}

function Side({ isFolded }: { isFolded: boolean }): ReactNode {
  const { foldSide, unfoldSide } = useText().shell.layout;
  const toggle = (
    <IconButton
      icon={isFolded ? PanelRightOpen : PanelRightClose}
      label={isFolded ? unfoldSide : foldSide}
      className="ml-auto"
      onClick={() => togglePanel('side')}
    />
  );
  return (
    <>
      {isFolded && <div className="p-1">{toggle}</div>}
      {/* Hidden rather than removed, so that a lesson goes on. */}
      <div className={clsx('h-full flex-col', isFolded ? 'hidden' : 'flex')}>
        <Authoring />
        <Guide />
        {!isFolded && (
          <Region id="side" className="h-auto! flex-[1_1_26%]">
            <SidePanel beside={toggle} />
          </Region>
        )}
      </div>
    </>
  );
}

export function SideBySide(): ReactNode {
  const { resize } = useText().shell.layout;
  const isWide = usePlayground(({ sideTab }) => sideTab === 'kubectl' || sideTab === 'yaml');
  const usual = useGuideKind() ? 350 : 320;
  const { panel, onLayoutChanged, isFolded } = useSizedPanel(
    'side',
    isWide ? 'wideSide' : 'side',
    isWide ? '42%' : usual,
  );
  return (
    <Group onLayoutChanged={onLayoutChanged}>
      <Panel id="stage" minSize={420}>
        <GraphAndCharts />
      </Panel>
      <Edge upright label={resize.side} />
      <Panel
        {...panel}
        collapsible
        collapsedSize={FOLDED_SIDE_PX}
        minSize={280}
        groupResizeBehavior="preserve-pixel-size"
      >
        <Side isFolded={isFolded} />
      </Panel>
    </Group>
  );
}
