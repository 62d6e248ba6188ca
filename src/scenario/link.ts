import { deflateSync, Inflate, strFromU8, strToU8 } from 'fflate';
import type { Manifest } from '../kube/kinds';
import { keyOfManifest } from '../kube/manifests';
import { LIMITS } from '../kube/schema/limits';
import { fieldsAt } from '../kube/schema/plain-data';
import type { Problem } from '../kube/schema/problem';
import { ENGINE_VERSION, type Scenario } from './scenario';
import { assembleScenario, checkScenarioDocument, hasTooManyPods, toScenarioDocument } from './scenario-document';
import { checkManifest } from './validate';

// Format 1 is `s=1.ENGINE.LENGTH.CHECKSUM.PAYLOAD`. The payload is `{ time, documents, origin? }` as JSON, deflated, in
// base64url. The length distinguishes a truncated link from a damaged one. A released format never changes.

const LINK_FORMAT = 1;
const fragmentNamed = (key: string): RegExp => new RegExp(`(?:^|[#&])${key}=([^&#]*)`);
const FORMAT_1 = /^1\.(\d{1,6})\.(\d{1,9})\.([0-9a-z]{1,7})\.([\w-]*)/;
const START_OF_FORMAT_1 = /^(?:1(?:\.\d*(?:\.\d*(?:\.[0-9a-z]*)?)?)?)?(?:…|\.\.\.)?$/;
/** Deflate expands at most about a thousandfold, so a step overshoots the size limit by little. */
const INFLATE_STEP_BYTES = 2048;

export interface SharedRun {
  scenario: Scenario;
  /** The second being shown. */
  time: number;
  /** What an export of the run starts from, if that is not the run's own start. */
  origin?: Scenario | null;
}

export type LinkFailure = 'cut-off' | 'damaged' | 'newer' | 'too-large';

type Failure = { ok: false; reason: LinkFailure };

/** With `engineDiffers`, the run may not be quite the one that the sender saw. */
export type LinkResult = (SharedRun & { ok: true; engineDiffers: boolean }) | Failure;

const fail = (reason: LinkFailure): Failure => ({ ok: false, reason });

/** FNV-1a. */
export function checksumOf(payload: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < payload.length; index++) hash = Math.imul(hash ^ payload.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** The fragment for any JSON text, without its `#`. */
export function packLink(json: string, key = 's'): string {
  const base64 = btoa(strFromU8(deflateSync(strToU8(json), { level: 9 }), true));
  // Chat programs leave a final `-` or `_` out of a link; a zero byte after the deflated data does no harm.
  const ended = /[+/]=*$/.test(base64) ? btoa(`${atob(base64)}\0`) : base64;
  const payload = ended.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `${key}=${LINK_FORMAT}.${ENGINE_VERSION}.${payload.length}.${checksumOf(payload)}.${payload}`;
}

const documentsOf = (scenario: Scenario): object[] => [toScenarioDocument(scenario), ...scenario.manifests];

/** The URL's fragment, without its `#`. */
export function encodeLink({ scenario, time, origin }: SharedRun): string {
  return packLink(
    JSON.stringify({
      time: Math.floor(time),
      documents: documentsOf(scenario),
      origin: origin ? documentsOf(origin) : undefined,
    }),
  );
}

/** Null if it is past the limit. Throws if it is not deflated text. */
function unpack(payload: string, mostBytes: number): string | null {
  const packed = strToU8(atob(payload.replaceAll('-', '+').replaceAll('_', '/')), true);
  const decoder = new TextDecoder();
  let [text, bytes] = ['', 0];
  const inflater = new Inflate((chunk) => {
    bytes += chunk.length;
    text += decoder.decode(chunk, { stream: true });
  });
  for (let start = 0; start < packed.length; start += INFLATE_STEP_BYTES) {
    inflater.push(packed.subarray(start, start + INFLATE_STEP_BYTES), start + INFLATE_STEP_BYTES >= packed.length);
    if (bytes > mostBytes) return null;
  }
  return text;
}

function readContent(content: unknown, engine: number): LinkResult {
  const { time, documents, origin } = fieldsAt(content);
  if (typeof time !== 'number' || !Number.isInteger(time) || time < 0 || !Array.isArray(documents))
    return fail('damaged');
  if (time > LIMITS.seconds || documents.length > LIMITS.objects) return fail('too-large');
  // A later engine may know fields that this one does not.
  const invalid = (problems: Problem[]): LinkResult =>
    fail(
      engine > ENGINE_VERSION ? 'newer' : problems.some(({ code }) => code === 'over-limit') ? 'too-large' : 'damaged',
    );
  const settings = checkScenarioDocument(documents[0]);
  if (!settings.ok) return invalid(settings.problems);
  const byKey = new Map<string, Manifest>();
  for (const document of documents.slice(1)) {
    const manifest = checkManifest(document);
    if (!manifest.ok) return invalid(manifest.problems);
    byKey.set(keyOfManifest(manifest.value), manifest.value);
  }
  const manifests = [...byKey.values()];
  if (hasTooManyPods(manifests)) return fail('too-large');
  const scenario = assembleScenario(settings.value, manifests);
  const run = { ok: true, scenario, time, engineDiffers: engine !== ENGINE_VERSION } as const;
  if (origin === undefined) return run;
  const start = readContent({ time: 0, documents: origin }, engine);
  return start.ok ? { ...run, origin: start.scenario } : start;
}

/** Whether a URL or fragment is meant as a share link, valid or not. */
export const hasLink = (urlOrFragment: string): boolean => fragmentNamed('s').test(urlOrFragment);

export function unpackLink(
  urlOrFragment: string,
  mostBytes: number,
  key = 's',
): Failure | { ok: true; content: unknown; engine: number } {
  if (urlOrFragment.length > mostBytes) return fail('too-large');
  // Mail programs wrap long lines.
  const link = fragmentNamed(key).exec(urlOrFragment.replace(/\s|%20|%0[AD]/gi, ''))?.[1];
  if (link === undefined || START_OF_FORMAT_1.test(link)) return fail('cut-off');
  if (Number(/^(\d+)\./.exec(link)?.[1]) > LINK_FORMAT) return fail('newer');
  const [header, engine, length, checksum, rest = ''] = FORMAT_1.exec(link) ?? [];
  if (header === undefined) return fail('damaged');
  // What follows a short payload is either an ellipsis, or a character that does not belong in it.
  if (rest.length < Number(length))
    return fail(link.length - header.length > '%E2%80%A6'.length ? 'damaged' : 'cut-off');
  const payload = rest.slice(0, Number(length));
  if (checksumOf(payload) !== checksum) return fail('damaged');
  let content: unknown;
  try {
    const json = unpack(payload, mostBytes);
    if (json === null) return fail('too-large');
    content = JSON.parse(json);
  } catch {
    return fail('damaged');
  }
  return { ok: true, content, engine: Number(engine) };
}

export function decodeLink(urlOrFragment: string, mostBytes: number = LIMITS.linkBytes): LinkResult {
  const unpacked = unpackLink(urlOrFragment, mostBytes);
  return unpacked.ok ? readContent(unpacked.content, unpacked.engine) : unpacked;
}

/** What an intact link of this or an earlier engine holds, unchecked, so that a refused scenario can be repaired. */
export function salvageLink(
  urlOrFragment: string,
  mostBytes: number,
): { documents: unknown[]; origin?: Scenario } | null {
  const unpacked = unpackLink(urlOrFragment, mostBytes);
  if (!unpacked.ok || unpacked.engine > ENGINE_VERSION) return null;
  const { documents, origin } = fieldsAt(unpacked.content);
  if (!Array.isArray(documents) || documents.length === 0) return null;
  const start = readContent({ time: 0, documents: origin }, unpacked.engine);
  return { documents, origin: start.ok ? start.scenario : undefined };
}
