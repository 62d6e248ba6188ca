import { showToast } from '../kit/overlays/toasts';
import { logError } from '../state/errors';
import { currentText } from '../state/text';

/** Loads the report, Compare and Tune on first use. With a comparison's link, opens that. */
export async function loadAnalysis(link?: string): Promise<void> {
  const module = await import('./AnalysisDialog').catch(logError);
  if (!module) showToast({ message: currentText().analysis.notLoaded, lasting: true });
  else if (link === undefined) module.openAnalysis();
  else module.openComparison(link);
}
