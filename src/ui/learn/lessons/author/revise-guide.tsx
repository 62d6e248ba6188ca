import { runOf } from '../../../../scenario/lesson/revise';
import { open } from '../../../files/session/open';
import { openDialog } from '../../../kit/overlays/dialogs';
import { currentFullText } from '../../../state/full-text';
import { issuedScenario } from '../issued';
import { AuthorDialog } from './AuthorDialog';
import { draftOf } from './draft';
import { keepAuthorDraft } from './draft-store';

/** Opens the run behind the lesson or challenge on screen, with the form filled in. */
export function reviseGuide(): void {
  const made = issuedScenario();
  open({
    scenario: runOf(made),
    afterwards() {
      keepAuthorDraft(draftOf(made, currentFullText()));
      openDialog(<AuthorDialog />);
    },
  });
}
