import { z } from '../../../kube/schema/zod';
import { checksumOf, encodeLink } from '../../../scenario/link';
import type { Scenario } from '../../../scenario/scenario';
import { restoreUndoSteps, versionOf } from '../../state/commands';
import { readRecord, STORAGE_VERSION, TAB_AREA, writeRecord, writeText } from '../../state/storage';
import { usePlayground, type PlaygroundState, type Version } from '../../state/store';
import { readVersions } from './read-link';

const HISTORY_KEY = 'scalescope.history';
/** For each of undo and redo. A tab's storage holds about five million characters. */
const MOST_CHARACTERS = 1_000_000;
/** Of JSON. Packing more than this would hold up the page as it closes. */
const MOST_CHARACTERS_PACKED = 3_000_000;

const historySchema = z.object({
  version: z.literal(STORAGE_VERSION),
  /** The checksum of the session's link, so that the steps are never put behind another scenario. */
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

/** Of the opening whose stored steps are still being read, and must not be written over. */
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

/** `link` is that of the latest scenario. */
export function saveUndoHistory(state: PlaygroundState, link: string): void {
  const { past, future, unconfirmed, opened } = state;
  if (restoring === opened) return;
  forgetUndoHistory();
  // A change that the engine has not confirmed is not a step yet, but a reload finds it made.
  const [back, forward] = unconfirmed.length > 0 ? [[...past, versionOf(state)], []] : [past, future];
  if (back.length + forward.length === 0) return;
  writeRecord(TAB_AREA, HISTORY_KEY, { of: checksumOf(link), past: nearestLinks(back), future: nearestLinks(forward) });
}

/** For the scenario that has just been opened from `link`. A long history arrives a moment after it. */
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
