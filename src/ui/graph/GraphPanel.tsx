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
import { Headline } from './headline/Headline';
import { PHONE_WIDTH } from './layout/layout';
import { LayersButton, PodLegend } from './pools/Layers';

/** A phone's panel is this low while its sheet is open. The loop then gets all the room. */
const SHORT_PANEL = 460;

function Contents({ panel, tools }: { panel: Size; tools: ReactNode }): ReactNode {
  const [measure, pane] = useSize();
  const phone = panel.width - 2 * marginOf(false).x < PHONE_WIDTH;
  const isShort = phone && panel.height < SHORT_PANEL;
  const isGuided = useGuideKind() !== null;
  return (
    <ReactFlowProvider>
      <Headline phone={phone} statsOnly={isShort && isGuided} />
      <div ref={measure} className="relative min-h-0 grow">
        {pane.width > 0 && <Loop key={String(phone)} size={pane} phone={phone} />}
      </div>
      {!isShort && (
        <div className={clsx('flex shrink-0 items-center gap-3 pb-2', phone ? 'px-3' : 'h-10 px-6')}>
          <div className="flex min-w-0 grow items-center">{tools}</div>
          {!phone && <PodLegend />}
          <div className="flex shrink-0 items-center gap-0.5 rounded-full border bg-surface px-1.5 py-0.5">
            {!phone && <ZoomButtons pane={pane} phone={phone} />}
            <LayersButton />
            {!phone && <TableButton />}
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
