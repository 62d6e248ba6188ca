import { canonicalJson } from '../../scenario/canonical-json';
import { encodeLink } from '../../scenario/link';
import type { Scenario } from '../../scenario/scenario';
import { useAnalysis } from '../analysis/analysis-store';
import { currentAnalysisText } from '../analysis/text';
import { Button } from '../kit/Button';
import { closeDialog, openDialog } from '../overlays/dialogs';
import { MessageDialog } from '../overlays/MessageDialog';
import { IS_EMBEDDED } from '../present/modes';
import { newSavedId, writeSaved } from '../session/records';
import { SHARED_AREA } from '../session/storage';
import { titleOf } from '../session/title';

/** For what pins `next` in passing. The pinned run may exist nowhere else, so it is saved first, or the user is asked. */
export function displaceBaseline(next: Scenario, pin: () => void): void {
  const { baseline } = useAnalysis.getState();
  if (!baseline || canonicalJson(baseline) === canonicalJson(next)) return pin();
  const t = currentAnalysisText();
  const { displaced: text } = t.analysis.compare;
  const name = text.name(titleOf(baseline, t));
  const record = { name, link: encodeLink({ scenario: baseline, time: 0 }), time: 0, savedAt: Date.now() };
  if (!IS_EMBEDDED && writeSaved(SHARED_AREA, newSavedId(), record) === null) {
    pin();
    return useAnalysis.setState({ displacedName: name });
  }
  return openDialog(
    <MessageDialog title={text.unsavedTitle} message={text.unsavedHelp} onClose={closeDialog}>
      <Button variant="danger" onClick={pin}>
        {text.replace}
      </Button>
    </MessageDialog>,
  );
}
