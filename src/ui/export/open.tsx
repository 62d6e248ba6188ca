import { lazy, Suspense } from 'react';
import type { Configuration } from '../../kubectl/export';
import { openDialog } from '../overlays/dialogs';

export interface ConfigurationPair {
  before: Configuration;
  after: Configuration;
  /** The names of auto-provisioned pools, which are left out. */
  provisioned?: string[];
  /** Leads back to where the pair came from. */
  onClose?: () => void;
}

const ExportDialog = lazy(() => import('./ExportDialog'));

/** Without a pair it exports the open run: its changes since the import, and its files. */
export function openExport(pair?: ConfigurationPair): void {
  openDialog(
    <Suspense>
      <ExportDialog pair={pair} />
    </Suspense>,
  );
}
