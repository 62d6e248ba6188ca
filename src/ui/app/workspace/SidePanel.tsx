import type { ReactNode } from 'react';
import { EditorPanel } from '../../files/editor/EditorPanel';
import { TargetMenu } from '../../gestures/TargetMenu';
import { Inspector } from '../../inspector/Inspector';
import { ErrorBoundary } from '../../kit/ErrorBoundary';
import { Tabs } from '../../kit/Tabs';
import { onDemand } from '../../kit/on-demand';
import { AfterPrediction } from '../../learn/lessons/Guide';
import { showSideTab } from '../../state/commands';
import { SIDE_TABS, usePlayground } from '../../state/store';
import { useText } from '../../state/text';

const Feed = onDemand(async () => (await import('../../inspector/why/Feed')).Feed);
const ConsolePanel = onDemand(async () => (await import('../../inspector/console/ConsolePanel')).ConsolePanel);

const CONTENTS = {
  inspect: <Inspector menu={<TargetMenu />} />,
  decisions: (
    <AfterPrediction>
      <Feed />
    </AfterPrediction>
  ),
  yaml: <EditorPanel />,
  kubectl: <ConsolePanel />,
};

export function SidePanel({ beside }: { beside?: ReactNode }): ReactNode {
  const { layout } = useText().shell;
  const tab = usePlayground((state) => state.sideTab);
  return (
    <Tabs
      label={layout.panels.side}
      tabs={SIDE_TABS.map((id) => ({ id, label: layout.sideTabs[id] }))}
      value={tab}
      onChange={showSideTab}
      beside={beside}
      className="h-full"
      barClassName="gap-x-0! border-b pr-2 pl-4.5 **:[[role=tab]]:-mb-px **:[[role=tab]]:h-11 max-lg:pr-4.5 max-lg:*:grow max-lg:**:[[role=tab]]:grow"
      panelClassName="overflow-y-auto"
    >
      <ErrorBoundary key={tab}>{CONTENTS[tab]}</ErrorBoundary>
    </Tabs>
  );
}
