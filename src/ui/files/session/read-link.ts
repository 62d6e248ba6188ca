import { wrap } from 'comlink';
import { LIMITS } from '../../../kube/schema/limits';
import { decodeLink, type LinkResult } from '../../../scenario/link';
import { showToast } from '../../kit/overlays/toasts';
import type { Version } from '../../state/store';
import { currentText } from '../../state/text';

/** Validating more than this would block the page noticeably. */
const MOST_BYTES_IN_PAGE = 300_000;

/** Larger than the limit for shared links: several imports can exceed that, and stored work must always reopen. */
export const MOST_STORED_BYTES = 4 * LIMITS.fileBytes;

async function readInWorker(links: string[], mostBytes: number): Promise<LinkResult[]> {
  const worker = new Worker(new URL('./link.worker.ts', import.meta.url), { type: 'module' });
  const failed = new Promise<null>((resolve) => worker.addEventListener('error', () => resolve(null)));
  const decode = wrap<typeof decodeLink>(worker);
  const results = await Promise.race([Promise.all(links.map((link) => decode(link, mostBytes))), failed]);
  worker.terminate();
  return results ?? links.map((link) => decodeLink(link, mostBytes));
}

const isTooLarge = (result: LinkResult): boolean => !result.ok && result.reason === 'too-large';

/** A large link is read in a worker, so that the page stays usable meanwhile. */
export async function readLink(link: string, mostBytes: number = LIMITS.linkBytes): Promise<LinkResult> {
  const quick = decodeLink(link, MOST_BYTES_IN_PAGE);
  if (!isTooLarge(quick)) return quick;
  showToast({ message: currentText().shell.link.reading, lasting: true });
  const [result = quick] = await readInWorker([link], mostBytes);
  showToast(null);
  return result;
}

/** The versions in stored links, up to the first that cannot be read. */
export async function readVersions(links: string[]): Promise<Version[]> {
  const quick = links.map((link) => decodeLink(link, MOST_BYTES_IN_PAGE / links.length));
  const results = quick.some(isTooLarge) ? await readInWorker(links, MOST_STORED_BYTES) : quick;
  const unreadable = results.findIndex(({ ok }) => !ok);
  return results
    .slice(0, unreadable < 0 ? undefined : unreadable)
    .flatMap((run) => (run.ok ? [{ scenario: run.scenario, origin: run.origin ?? null }] : []));
}
