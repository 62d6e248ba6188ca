import { Tooltip } from 'radix-ui';
import type { ReactNode } from 'react';
import { TermTip } from '../glossary/TermTip';
import { closeDialog } from '../overlays/dialogs';
import { Dialogs } from '../overlays/Overlays';
import { isStaged, usePresenting } from '../present/modes';
import { StageBar } from '../present/StageBar';
import { TopBar } from '../topbar/TopBar';
import { TourStrip } from '../tour/TourStrip';
import { Banners } from './Banners';
import { ErrorBoundary } from './ErrorBoundary';
import { Workspace } from './Workspace';

export function App(): ReactNode {
  const staged = usePresenting(isStaged);
  return (
    <Tooltip.Provider delayDuration={400} disableHoverableContent>
      <div className="flex h-dvh flex-col overflow-clip">
        <ErrorBoundary>
          {staged ? <StageBar /> : <TopBar />}
          <Banners />
          <TourStrip />
          <TermTip />
          <ErrorBoundary onRetry={closeDialog}>
            <Dialogs />
          </ErrorBoundary>
          <Workspace />
        </ErrorBoundary>
      </div>
    </Tooltip.Provider>
  );
}
