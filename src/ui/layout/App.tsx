import { Tooltip } from 'radix-ui';
import type { ReactNode } from 'react';
import { closeDialog } from '../overlays/dialogs';
import { Dialogs } from '../overlays/Overlays';
import { TopBar } from '../topbar/TopBar';
import { Banners } from './Banners';
import { ErrorBoundary } from './ErrorBoundary';
import { Workspace } from './Workspace';

export function App(): ReactNode {
  return (
    <Tooltip.Provider delayDuration={400} disableHoverableContent>
      <div className="flex h-dvh flex-col overflow-clip">
        <ErrorBoundary>
          <TopBar />
          <Banners />
          <ErrorBoundary onRetry={closeDialog}>
            <Dialogs />
          </ErrorBoundary>
          <Workspace />
        </ErrorBoundary>
      </div>
    </Tooltip.Provider>
  );
}
