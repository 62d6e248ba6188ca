import { z } from '../../../kube/schema/zod';
import { checksumOf, encodeLink } from '../../../scenario/link';
import type { Scenario } from '../../../scenario/scenario';
import { restoreUndoSteps, versionOf } from '../../state/commands';
import { readRecord, STORAGE_VERSION, TAB_AREA, writeRecord, writeText } from '../../state/storage';
import { usePlayground, type PlaygroundState, type Version } from '../../state/store';
import { readVersions } from './read-link';

const HISTORY_KEY = 'scalescope.history';
/** The limit for each of undo and redo. A tab's storage holds about five million characters. */
const MOST_CHARACTERS = 1_000_000;
/** Characters of JSON. Encoding more would block the page as it closes. */
const MOST_CHARACTERS_PACKED = 3_000_000;

const historySchema = z.object({
  version: z.literal(STORAGE_VERSION),
  /** The checksum of the session's link, so that the steps are never restored for another scenario. */
  of: z.string(),
  /** Links, the nearest first. */
  past: z.array(z.string()),
  future: z.array(z.string()),
});

/** The versions of a scenario that have been packed already, each with the origin in its link. */
export const links = new WeakMap<object, { link: string; origin: Scenario | null }>();

export function knownLink(version: object, origin: Scenario | null): string | undefined {
  const known = links.get(version);
  return known?.origin === origin ? known.link : undefined;
}

/** The value of `opened` whose stored steps are still being read and must not be overwritten. */
let restoring = 0;

function nearestLinks(versions: Version[]): string[] {
  const kept: string[] = [];
  let [characters, packed] = [0, 0];
  for (const { scenario, origin } of versions.toReversed()) {
    const known = knownLink(scenario, origin);
    if (known === undefined) packed += JSON.stringify([scenario, origin]).length;
    if (packed > MOST_CHARACTERS_PACKED) break;
    const link = known ?? encodeLink({ scenario, time: 0, origin });
    links.set(scenario, { link, origin });
    characters += link.length;
    if (characters > MOST_CHARACTERS) break;
    kept.push(link);
  }
  return kept;
}

export const forgetUndoHistory = (): void => void writeText(TAB_AREA, HISTORY_KEY, null);

/** `link` is the link of the latest scenario. */
export function saveUndoHistory(state: PlaygroundState, link: string): void {
  const { past, future, unconfirmed, opened } = state;
  if (restoring === opened) return;
  forgetUndoHistory();
  // An unconfirmed change is not an undo step yet, but it will be applied after a reload.
  const [back, forward] = unconfirmed.length > 0 ? [[...past, versionOf(state)], []] : [past, future];
  if (back.length + forward.length === 0) return;
  writeRecord(TAB_AREA, HISTORY_KEY, { of: checksumOf(link), past: nearestLinks(back), future: nearestLinks(forward) });
}

/** Restores the history of the scenario just opened from `link`. A long history loads asynchronously. */
export async function restoreUndoHistory(link: string): Promise<void> {
  const stored = readRecord(TAB_AREA, HISTORY_KEY, historySchema);
  if (!stored.ok || stored.record.of !== checksumOf(link)) return;
  const { opened, scenario } = usePlayground.getState();
  const read = async (steps: string[]): Promise<Version[]> => {
    const versions = await readVersions(steps);
    for (const [index, version] of versions.entries()) {
      links.set(version.scenario, { link: steps[index] ?? '', origin: version.origin });
    }
    return versions.toReversed();
  };
  restoring = opened;
  const [past, future] = await Promise.all([read(stored.record.past), read(stored.record.future)]);
  restoring = 0;
  const now = usePlayground.getState();
  if (now.opened === opened) restoreUndoSteps(past, now.scenario === scenario ? future : []);
}
