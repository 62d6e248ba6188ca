import { openExport, type ConfigurationPair } from '../files/export/open';
import { useAnalysis } from './analysis-store';
import { loadAnalysis } from './load-analysis';

/** Closing the export returns to the results. */
export function exportChanges({ before, after }: ConfigurationPair): void {
  const { wasPlaying } = useAnalysis.getState();
  openExport({ before, after, onClose: () => void loadAnalysis().then(() => useAnalysis.setState({ wasPlaying })) });
}
