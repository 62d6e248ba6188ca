import { openExport, type ConfigurationPair } from '../files/export/open';
import { useAnalysis } from './analysis-store';
import { loadAnalysis } from './load-analysis';

/** Closing the export leads back to the results that it came from. */
export function exportChanges({ before, after }: ConfigurationPair): void {
  const { wasPlaying } = useAnalysis.getState();
  openExport({ before, after, onClose: () => void loadAnalysis().then(() => useAnalysis.setState({ wasPlaying })) });
}
