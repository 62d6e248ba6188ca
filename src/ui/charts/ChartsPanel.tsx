import { Maximize2, Minimize2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../kit/Button';
import { ErrorBoundary } from '../kit/ErrorBoundary';
import { deferred } from '../kit/on-demand';
import { useText } from '../state/text';
import { Playback } from './Playback';
import { Timeline } from './timeline/Timeline';

const ChartStack = deferred(async () => (await import('./stack/ChartStack')).ChartStack);

interface ChartsPanelProps {
  /** Whether the panel has been given more of the screen. Without `onEnlarge` it has no button for that. */
  enlarged?: boolean;
  onEnlarge?: () => void;
  playback?: boolean;
}

/** The timeline, and the charts on its axis. `--before` and `--after` are the room on each side of that axis. */
export function ChartsPanel({ enlarged = false, onEnlarge, playback = true }: ChartsPanelProps): ReactNode {
  const words = useText().stage.charts;
  return (
    <div className="@container h-full">
      <div className="flex h-full flex-col overflow-hidden [--after:1.75rem] [--before:3rem] @2xl:[--after:3.75rem] @2xl:[--before:16.5rem] @2xl:max-lg:[--before:20rem]">
        <div className="grid shrink-0 grid-cols-[var(--before)_minmax(0,1fr)_var(--after)] items-center">
          {playback && (
            <div className="col-span-full px-3 @2xl:col-span-1 @2xl:pr-1.5 @2xl:pl-6">
              <Playback />
            </div>
          )}
          <Timeline />
          {onEnlarge && (
            <IconButton
              size="small"
              icon={enlarged ? Minimize2 : Maximize2}
              label={enlarged ? words.shrinkPanel : words.enlargePanel}
              className="mr-4 justify-self-end text-ink! @max-2xl:mr-0.5 @max-2xl:mb-5"
              onClick={() => onEnlarge()}
            />
          )}
        </div>
        <ErrorBoundary>
          <ChartStack />
        </ErrorBoundary>
      </div>
    </div>
  );
}
