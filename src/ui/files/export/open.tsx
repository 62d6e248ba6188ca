import type { Configuration } from '../../../kubectl/export';
import { onDemand } from '../../kit/on-demand';
import { openDialog } from '../../kit/overlays/dialogs';

export interface ConfigurationPair {
  before: Configuration;
  after: Configuration;
  /** The names of auto-provisioned pools, which are left out. */
  provisioned?: string[];
  /** Returns to the view that opened the export. */
  onClose?: () => void;
}

const ExportDialog = onDemand(async () => (await import('./ExportDialog')).default);

/** Without a pair it exports the open run: its changes since the import, and its files. */
export function openExport(pair?: ConfigurationPair): void {
  openDialog(<ExportDialog pair={pair} />);
}
