import { z } from '../../../kube/schema/zod';
import { canonicalJson } from '../../../scenario/canonical-json';
import { isSameSetup } from '../../../scenario/lesson/path';
import { scriptedPart } from '../../../scenario/lesson/script';
import { decodeLink, encodeLink } from '../../../scenario/link';
import type { Scenario } from '../../../scenario/scenario';
import { useSaveState } from '../../files/session/autosave';
import { loadBuiltIn } from '../../files/session/built-ins';
import { draftKey } from '../../files/session/drafts';
import { revise } from '../../state/commands';
import { readRecord, SHARED_AREA, writeRecord } from '../../state/storage';
import { usePlayground } from '../../state/store';

// A lesson or challenge as the learner got it. Once they edit its set-up, it is stored beside their work.

let known: { scenario: Scenario; opened: number } | null = null;

const ownKey = (): string => draftKey('issued', useSaveState.getState().draftOwner);
const guideOf = ({ lesson, challenge }: Scenario): string => canonicalJson([lesson, challenge]);

function stored(): Scenario | null {
  const reading = readRecord(SHARED_AREA, ownKey(), z.object({ link: z.string() }));
  const run = reading.ok && decodeLink(reading.record.link);
  return run && run.ok ? run.scenario : null;
}

/** An author who edits the lesson's own text issues it anew. */
export function issuedScenario(): Scenario {
  const { scenario, opened } = usePlayground.getState();
  const earlier = known?.opened === opened ? known.scenario : stored();
  const isCurrent = earlier && guideOf(earlier) === guideOf(scenario);
  known = { opened, scenario: isCurrent ? earlier : { ...scenario, timeline: scriptedPart(scenario.timeline) } };
  return known.scenario;
}

/** A link may hold someone's edits, so the library's own copy is preferred. An earlier edition of a lesson is not. */
export async function loadIssued(): Promise<Scenario> {
  const issued = issuedScenario();
  const { lesson, challenge } = issued;
  const own = await loadBuiltIn(lesson ? 'lesson' : 'challenge', (lesson ?? challenge)?.id);
  return own && (challenge || guideOf(own) === guideOf(issued)) ? own : issued;
}

/** Replaces the whole scenario but its name, as one step to undo. */
export function restoreScenario(next: Scenario, time: number): void {
  const { scenario } = usePlayground.getState();
  const cleared = Object.fromEntries(Object.keys(scenario).map((field) => [field, undefined]));
  revise({ ...cleared, ...next, name: scenario.name, ...(scenario.lesson && { lesson: scenario.lesson }) }, time, null);
}

usePlayground.subscribe(({ scenario, opened }, before) => {
  if (scenario === before.scenario || known?.opened !== opened || !(scenario.lesson ?? scenario.challenge)) return;
  const issued = issuedScenario();
  if (!isSameSetup(scenario, issued))
    writeRecord(SHARED_AREA, ownKey(), { link: encodeLink({ scenario: issued, time: 0 }) });
});
