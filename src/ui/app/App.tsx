import type { ReactNode } from 'react';
import { ErrorBoundary } from '../kit/ErrorBoundary';
import { deferred, onDemand } from '../kit/on-demand';
import { Dialogs } from '../kit/overlays/Overlays';
import { closeDialog } from '../kit/overlays/dialogs';
import { showClusterFlow, useClusterFlow } from '../state/cluster-flow';
import { isStaged, usePresenting } from '../state/modes';
import { Banners } from './Banners';
import { StageBar } from './topbar/StageBar';
import { TopBar } from './topbar/TopBar';
import { Workspace } from './workspace/Workspace';

const ClusterFlow = onDemand(async () => (await import('../analysis/your-cluster/ClusterFlow')).ClusterFlow);
const TermTip = deferred(async () => (await import('../kit/glossary/TermTip')).TermTip);

export function App(): ReactNode {
  const staged = usePresenting(isStaged);
  const isFlowOpen = useClusterFlow((flow) => flow.isOpen);
  return (
    <div className="flex h-dvh flex-col overflow-clip">
      <ErrorBoundary>
        {staged ? <StageBar /> : <TopBar />}
        <Banners />
        <TermTip />
        <ErrorBoundary onReset={() => showClusterFlow(false)}>{isFlowOpen && <ClusterFlow />}</ErrorBoundary>
        <ErrorBoundary onReset={closeDialog}>
          <Dialogs />
        </ErrorBoundary>
        <Workspace />
      </ErrorBoundary>
    </div>
  );
}
