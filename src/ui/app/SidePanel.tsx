import type { ReactNode } from 'react';
import { EditorPanel } from '../files/editor/EditorPanel';
import { Inspector } from '../inspector/Inspector';
import { Feed } from '../inspector/why/Feed';
import { ErrorBoundary } from '../kit/ErrorBoundary';
import { Tabs } from '../kit/Tabs';
import { onDemand } from '../kit/on-demand';
import { AfterPrediction } from '../learn/lessons/Guide';
import { showSideTab } from '../state/commands';
import { usePlayground } from '../state/store';
import { useText } from '../state/text';

const ConsolePanel = onDemand(async () => (await import('../inspector/console/ConsolePanel')).ConsolePanel);

const CONTENTS = {
  inspect: <Inspector />,
  decisions: (
    <AfterPrediction>
      <Feed />
    </AfterPrediction>
  ),
  kubectl: <ConsolePanel />,
  yaml: <EditorPanel />,
};

export function SidePanel(): ReactNode {
  const { layout } = useText().shell;
  const tab = usePlayground((state) => state.sideTab);
  return (
    <Tabs
      label={layout.panels.side}
      tabs={(['inspect', 'decisions', 'yaml', 'kubectl'] as const).map((id) => ({ id, label: layout.sideTabs[id] }))}
      value={tab}
      onChange={showSideTab}
      className="h-full"
      barClassName="px-3.5 pt-2"
    >
      <ErrorBoundary key={tab}>{CONTENTS[tab]}</ErrorBoundary>
    </Tabs>
  );
}
