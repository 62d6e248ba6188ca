import type { ReactNode } from 'react';
import { isWorkload, qualifiedName } from '../../../kube/manifests';
import type { ImportNote, ReadResult } from '../../../scenario/read';
import { findWorkload } from '../../inspector/controls/lookups';
import { editWorkload } from '../../inspector/controls/edit';
import { Dialog, DialogBody } from '../../kit/Dialog';
import { closeDialog, openDialog } from '../../kit/overlays/dialogs';
import { showToast } from '../../kit/overlays/toasts';
import { select } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { currentFullText, useFullText } from '../../state/full-text';
import { openAsWork } from '../session/open';
import { ImportReport } from './ImportReport';
import { addToCluster } from './add-to-cluster';
import { clearImportInput } from './import-input';

export type Destination = 'running' | 'new';

function editApp(app: string): void {
  const { config } = usePlayground.getState();
  const workload = config && findWorkload(config, app);
  if (!workload) return;
  select({ kind: 'workload', name: app });
  editWorkload(workload, 'behaviour');
}

function ReportDialog({ notes }: { notes: ImportNote[] }): ReactNode {
  const { import: text } = useFullText().shell;
  return (
    <Dialog wide title={text.report} description={text.reportHelp} onClose={closeDialog}>
      <DialogBody>
        <ImportReport notes={notes} onEditApp={editApp} />
      </DialogBody>
    </Dialog>
  );
}

/** What an import with no manifests did. */
function outcomeOf({ scenario, traffic }: ReadResult): string {
  const { importing } = currentFullText().data;
  return scenario?.cluster.nodePools ? importing.pools : traffic.length > 0 ? importing.replaying : importing.measured;
}

export function runImport(result: ReadResult, destination: Destination): void {
  const { scenario, hasScenarioDocument, notes } = result;
  if (!scenario) return;
  const { import: text } = currentFullText().shell;
  const refused = notes.filter(({ severity }) => severity === 'refused').length;
  // A measured cluster still has DaemonSets and CronJobs without a pod to measure.
  const isMeasured = notes.some(({ code }) => code === 'usage-measured');
  const assumes = notes.some((note) => note.code === 'assumed-app' && (!isMeasured || Boolean(note.values.spec.load)));
  const workload = scenario.manifests.find(isWorkload);
  const finish = (): void => {
    // Refused input stays in the box, so that it can be corrected.
    if (refused === 0) clearImportInput();
    if (workload && !hasScenarioDocument) select({ kind: 'workload', name: qualifiedName(workload.metadata) });
    showToast({
      message:
        scenario.manifests.length > 0 || hasScenarioDocument
          ? text.done(scenario.manifests.length, refused, assumes)
          : outcomeOf(result),
      action: { label: assumes ? text.review : text.report, run: () => openDialog(<ReportDialog notes={notes} />) },
      lasting: assumes || refused > 0,
    });
  };
  if (hasScenarioDocument || destination === 'new') {
    openAsWork(scenario, finish);
  } else {
    closeDialog();
    addToCluster(scenario);
    finish();
  }
}
