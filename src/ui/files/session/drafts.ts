import { checksumOf } from '../../../scenario/link';
import type { Scenario } from '../../../scenario/scenario';
import { SHARED_AREA, TAB_AREA, writeText } from '../../state/storage';
import { moveText } from './trash';

// Text that is typed but not yet applied is stored under its owner: the id of the scenario's saved entry or, for an
// example or a link that has not been changed, a digest of the scenario.

const DRAFT_KINDS = ['yaml', 'lesson', 'issued'] as const;

export const draftKey = (kind: (typeof DRAFT_KINDS)[number], owner: string): string =>
  `scalescope.draft.${kind}.${owner}`;

/** The first release kept one YAML draft for each tab, as it was typed. */
export const UNOWNED_DRAFT_KEY = 'scalescope.draft';

export const ownerOfUnsaved = (scenario: Scenario): string => checksumOf(JSON.stringify(scenario));

export function moveDrafts(from: string, to: string): void {
  if (from === to) return;
  for (const area of [TAB_AREA, SHARED_AREA]) {
    for (const kind of DRAFT_KINDS) moveText(area, draftKey(kind, from), draftKey(kind, to));
  }
}

export function deleteDrafts(owner: string): void {
  for (const area of [TAB_AREA, SHARED_AREA]) {
    for (const kind of DRAFT_KINDS) writeText(area, draftKey(kind, owner), null);
  }
}
