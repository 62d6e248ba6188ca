import { ReactFlowProvider } from '@xyflow/react';
import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { TableButton } from '../charts/tables/TableButton';
import { useGuideKind } from '../state/guide';
import { useSize, type Size } from '../state/hooks/use-size';
import { usePlayground } from '../state/store';
import { useText } from '../state/text';
import { isAbrupt } from '../state/view-selectors';
import { Loop } from './Loop';
import { marginOf, ZoomButtons } from './ZoomButtons';
import './graph.css';
import { Headline, Stats } from './headline/Headline';
import { PHONE_WIDTH } from './layout/layout';
import { LayersButton, PodLegend } from './pools/Layers';
import { LoadRank, useRank } from './use-rank';

/** A phone's panel is this low while its sheet is open. A lesson's words then replace the headline. */
const SHORT_PANEL = 460;

function Contents({ panel, tools }: { panel: Size; tools: ReactNode }): ReactNode {
  const [measure, pane] = useSize();
  const phone = panel.width - 2 * marginOf(false).x < PHONE_WIDTH;
  const isBare = useGuideKind() === 'lesson' && panel.height < SHORT_PANEL;
  const hasCalls = usePlayground(({ view }) => view?.flows.some(({ from }) => from !== null) ?? false);
  const awaitsRank = useRank(({ rank }) => hasCalls && !rank);
  return (
    <ReactFlowProvider>
      <Headline phone={phone} hidden={isBare} />
      <div ref={measure} className="relative min-h-0 grow">
        {awaitsRank ? <LoadRank /> : pane.width > 0 && <Loop key={String(phone)} size={pane} phone={phone} />}
      </div>
      {phone ? (
        <div className="flex shrink-0 items-center gap-1 px-3 pb-2.5">
          {tools}
          <Stats
            className={clsx(
              'min-w-0 grow text-2xs/3.5',
              isBare ? 'flex-wrap justify-end gap-x-3' : 'flex-col items-end',
            )}
          />
          {!isBare && <LayersButton className="-mr-2 size-11" />}
        </div>
      ) : (
        <div className="flex h-10 shrink-0 items-center gap-3 px-6 pb-2">
          <div className="mr-auto flex shrink-0 items-center">{tools}</div>
          <PodLegend />
          <div className="flex h-7.5 shrink-0 items-center gap-0.5 rounded-full border bg-surface px-1.5 shadow-xs">
            <ZoomButtons pane={pane} />
            <LayersButton className="h-6! min-w-6! rounded-md!" />
            <TableButton />
          </div>
        </div>
      )}
    </ReactFlowProvider>
  );
}

/** `tools` goes at the left of the bottom row. */
export function GraphPanel({ tools }: { tools?: ReactNode }): ReactNode {
  const words = useText().stage.graph;
  const [measure, panel] = useSize();
  const started = usePlayground((state) => state.view !== null);
  const abrupt = usePlayground(isAbrupt);
  const playing = usePlayground((state) => state.playing);
  return (
    <div
      ref={measure}
      data-abrupt={abrupt}
      data-playing={playing}
      className="loop @container relative flex h-full flex-col"
    >
      {started && panel.width > 0 ? (
        <Contents panel={panel} tools={tools} />
      ) : (
        <p className="m-auto text-muted">{words.loading}</p>
      )}
    </div>
  );
}
