import { canonicalJson } from '../../../scenario/canonical-json';
import { encodeLink } from '../../../scenario/link';
import type { Scenario } from '../../../scenario/scenario';
import { newSavedId, unusedName, writeSaved } from '../../files/session/records';
import { titleOf } from '../../files/session/title';
import { Button } from '../../kit/Button';
import { MessageDialog } from '../../kit/overlays/MessageDialog';
import { closeDialog, openDialog } from '../../kit/overlays/dialogs';
import { IS_EMBEDDED } from '../../state/modes';
import { SHARED_AREA } from '../../state/storage';
import { useAnalysis } from '../analysis-store';
import { currentAnalysisText } from '../text';

/** Call before pinning `next` as a side effect. Saves the pinned run, which may exist nowhere else, or asks. */
export function displaceBaseline(next: Scenario, pin: () => void): void {
  const { baseline, baselineOrigin } = useAnalysis.getState();
  if (!baseline || canonicalJson(baseline) === canonicalJson(next)) return pin();
  const t = currentAnalysisText();
  const { displaced: text } = t.analysis.compare;
  const name = unusedName(SHARED_AREA, text.name(titleOf(baseline, t)));
  const link = encodeLink({ scenario: baseline, time: 0, origin: baselineOrigin });
  const record = { name, link, time: 0, savedAt: Date.now() };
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
