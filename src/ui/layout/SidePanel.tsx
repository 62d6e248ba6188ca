import type { ReactNode } from 'react';
import { onDemand } from '../on-demand';
import { EditorPanel } from '../editor/EditorPanel';
import { Tabs } from '../kit/Tabs';
import { AfterPrediction } from '../lessons/Guide';
import { showSideTab } from '../store/commands';
import { usePlayground } from '../store/store';
import { useText } from '../text';
import { WhyPanel } from '../why/WhyPanel';
import { ErrorBoundary } from './ErrorBoundary';

const DetailsPanel = onDemand(async () => (await import('../details/DetailsPanel')).DetailsPanel);
const ConsolePanel = onDemand(async () => (await import('../console/ConsolePanel')).ConsolePanel);

const CONTENTS = {
  why: (
    <AfterPrediction>
      <WhyPanel />
    </AfterPrediction>
  ),
  details: <DetailsPanel />,
  kubectl: <ConsolePanel />,
  yaml: <EditorPanel />,
};

export function SidePanel(): ReactNode {
  const { layout } = useText().shell;
  const tab = usePlayground((state) => state.sideTab);
  return (
    <Tabs
      label={layout.panels.side}
      tabs={(['why', 'details', 'kubectl', 'yaml'] as const).map((id) => ({ id, label: layout.sideTabs[id] }))}
      value={tab}
      onChange={showSideTab}
      className="h-full"
      barClassName="px-3.5 pt-2"
    >
      <ErrorBoundary key={tab}>{CONTENTS[tab]}</ErrorBoundary>
    </Tabs>
  );
}
