import { wrap } from 'comlink';
import { decodeLink, type LinkResult } from '../../../scenario/link';
import { showToast } from '../../kit/overlays/toasts';
import { currentText } from '../../state/text';

/** Checking more than this takes long enough to be felt. */
const MOST_BYTES_IN_PAGE = 300_000;

/** A large link is read in a worker, so that the page stays usable meanwhile. */
export async function readLink(link: string): Promise<LinkResult> {
  const quick = decodeLink(link, MOST_BYTES_IN_PAGE);
  if (quick.ok || quick.reason !== 'too-large') return quick;
  showToast({ message: currentText().shell.link.reading, lasting: true });
  const worker = new Worker(new URL('./link.worker.ts', import.meta.url), { type: 'module' });
  const failed = new Promise<null>((resolve) => worker.addEventListener('error', () => resolve(null)));
  const result = await Promise.race([wrap<typeof decodeLink>(worker)(link), failed]);
  worker.terminate();
  showToast(null);
  return result ?? decodeLink(link);
}
