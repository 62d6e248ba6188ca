import { LIMITS } from '../../kube/schema/limits';
import { parseShortLink } from '../../library/short-link';
import { hasLink, type SharedRun } from '../../scenario/link';
import { hasComparison } from '../analysis/compare/comparison-link';
import { loadAnalysis } from '../analysis/load-analysis';
import { UNOWNED_DRAFT_KEY } from '../files/session/drafts';
import { open, openLatest, readInTime, repairOf } from '../files/session/open';
import { Button } from '../kit/Button';
import { LazyMessageDialog } from '../kit/overlays/LazyMessageDialog';
import { closeDialog, openDialog } from '../kit/overlays/dialogs';
import { showToast } from '../kit/overlays/toasts';
import { showRoom } from '../learn/room/dialogs';
import { logError } from '../state/errors';
import { IS_EMBEDDED } from '../state/modes';
import { readText, TAB_AREA } from '../state/storage';
import { usePlayground } from '../state/store';
import { currentText } from '../state/text';

/** Removes the link from the URL, so that a reload keeps later changes. Not in an embed, which stores nothing. */
function forgetLink(): void {
  if (!IS_EMBEDDED) history.replaceState(null, '', location.pathname + location.search);
}

async function showReport(link: string, run: SharedRun): Promise<void> {
  const { analysis, input } = currentText();
  const module = await import('../analysis/your-cluster/open-report').catch(logError);
  if (!module?.openReport(link, run))
    showToast({ message: module ? input.linkFailures.damaged : analysis.notLoaded, lasting: true });
}

export async function openLink(urlOrFragment: string): Promise<void> {
  const t = currentText();
  const run = await readInTime(urlOrFragment);
  if (!run) return forgetLink();
  if (run.ok) {
    forgetLink();
    const message = run.engineDiffers ? t.input.engineDiffers : t.shell.link.opened;
    open({
      ...run,
      afterwards: () => {
        showToast(IS_EMBEDDED && !run.engineDiffers ? null : { message, lasting: run.engineDiffers });
        if (hasComparison(urlOrFragment)) void loadAnalysis(urlOrFragment);
        else if (/(?:^|#)r=/.test(urlOrFragment)) void showReport(urlOrFragment, run);
      },
    });
    return;
  }
  if (usePlayground.getState().opened === 0) await openLatest();
  const dismiss = (): void => {
    forgetLink();
    closeDialog();
  };
  const repair = repairOf(urlOrFragment, LIMITS.linkBytes);
  const showAsText = (): void => {
    forgetLink();
    openDialog(repair);
  };
  openDialog(
    <LazyMessageDialog title={t.shell.link.failed} message={t.input.linkFailures[run.reason]} onClose={dismiss}>
      {run.reason === 'newer' && <Button onClick={() => location.reload()}>{t.shell.failure.reload}</Button>}
      {repair && <Button onClick={showAsText}>{t.shell.saved.repair.asText}</Button>}
    </LazyMessageDialog>,
  );
}

async function openResults(fragment: string): Promise<void> {
  forgetLink();
  if (usePlayground.getState().opened === 0) await openLatest();
  showRoom(fragment);
}

/** Null if the fragment is no kind of link. */
function openFragment(fragment: string): Promise<void> | null {
  if (hasLink(fragment)) return openLink(fragment);
  if (fragment.startsWith('#results=')) return openResults(fragment);
  const builtIn = parseShortLink(fragment);
  if (!builtIn) return null;
  return import('../learn/gallery/open-built-in').then(({ openBuiltIn }) => openBuiltIn(builtIn)).then(forgetLink);
}

export function openFirstScenario(): void {
  addEventListener('hashchange', () => void openFragment(location.hash));
  void (openFragment(location.hash) ?? openLatest()).then(async () => {
    if (readText(TAB_AREA, UNOWNED_DRAFT_KEY) !== null)
      (await import('../files/editor/draft-store')).adoptUnownedDraft();
  });
}
