import type { ReactNode } from 'react';
import { describeLinkFailure } from '../../text/explain/input';
import { Dialog } from '../kit/Dialog';
import { Tabs } from '../kit/Tabs';
import { MessageDialog } from '../kit/overlays/MessageDialog';
import { closeDialog, openDialog } from '../kit/overlays/dialogs';
import { pause } from '../state/commands';
import { usePlayground } from '../state/store';
import { adoptComparison, closeAnalysis, TABS, useAnalysis } from './analysis-store';
import { CompareTab } from './compare/CompareTab';
import { decodeComparison } from './compare/comparison-link';
import { displaceBaseline } from './compare/displace-baseline';
import { ReportTab } from './report/ReportTab';
import { currentAnalysisText, useAnalysisText } from './text';
import { TuneTab } from './tune/TuneTab';

const CONTENTS = { report: <ReportTab />, compare: <CompareTab />, tune: <TuneTab /> };

function AnalysisDialog(): ReactNode {
  const { analysis } = useAnalysisText();
  const tab = useAnalysis((state) => state.tab);
  return (
    <Dialog full title={analysis.title} description={analysis.help} onClose={closeAnalysis}>
      <Tabs
        label={analysis.title}
        tabs={TABS.map((id) => ({ id, label: analysis.tabs[id] }))}
        value={tab}
        onChange={(chosen) => useAnalysis.setState({ tab: chosen })}
        className="flex-1"
        barClassName="border-b px-5"
        panelClassName="relative overflow-y-auto rounded-b-2xl bg-canvas"
      >
        {CONTENTS[tab]}
      </Tabs>
    </Dialog>
  );
}

/** Pauses the run while the dialog is open, to leave the CPU to the workers. */
export function openAnalysis(): void {
  useAnalysis.setState({ wasPlaying: usePlayground.getState().playing });
  pause();
  openDialog(<AnalysisDialog />);
}

/** The link's current run is already open. */
export function openComparison(link: string): void {
  const t = currentAnalysisText();
  const comparison = decodeComparison(link);
  if (comparison.ok) {
    return displaceBaseline(comparison.baseline, () => {
      adoptComparison(comparison);
      openAnalysis();
    });
  }
  const { linkFailed, linkFailedHelp } = t.analysis.compare;
  const message = linkFailedHelp(describeLinkFailure(comparison.reason, t));
  return openDialog(<MessageDialog title={linkFailed} message={message} onClose={closeDialog} />);
}
