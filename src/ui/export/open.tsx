import type { Configuration } from '../../kubectl/export';
import { openDialog } from '../overlays/dialogs';
import { onDemand } from '../on-demand';

export interface ConfigurationPair {
  before: Configuration;
  after: Configuration;
  /** The names of auto-provisioned pools, which are left out. */
  provisioned?: string[];
  /** Leads back to where the pair came from. */
  onClose?: () => void;
}

const ExportDialog = onDemand(async () => (await import('./ExportDialog')).default);

/** Without a pair it exports the open run: its changes since the import, and its files. */
export function openExport(pair?: ConfigurationPair): void {
  openDialog(<ExportDialog pair={pair} />);
}
