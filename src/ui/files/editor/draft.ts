import { diff3Merge } from 'node-diff3';
import { withoutSecrets } from './secrets';

/** The editor's text, and its relation to the scenario. */
export interface Draft {
  text: string;
  /** The scenario that the text is based on, as `writeScenario` writes it. */
  base: string;
  /** The text as last applied or generated. It differs from `base` by the user's comments and layout. */
  saved: string;
}

/** Merging takes quadratic time at worst. */
const MOST_MERGED_LINES = 2000;

export const freshDraft = (written: string): Draft => ({ text: written, base: written, saved: written });

type Clash = { a: string[]; o: string[]; b: string[] };

/** If the other side only appended lines to a conflict, they are placed after ours. */
const appended = ({ a, o, b }: Clash): string[] | null =>
  o.every((line, index) => line === b[index]) ? [...a, ...b.slice(o.length)] : null;

/** Three-way merge of `mine` and `theirs` from `base`; null if `settle` cannot resolve a conflict. */
function merge(mine: string, base: string, theirs: string, settle?: typeof appended): string | null {
  if (mine === base) return theirs;
  const [a = [], o = [], b = []] = [mine, base, theirs].map((text) => text.split('\n'));
  if (Math.max(a.length, o.length, b.length) > MOST_MERGED_LINES) return null;
  const parts = diff3Merge(a, o, b, { excludeFalseConflicts: true }).map(({ ok, conflict }) =>
    conflict ? settle?.(conflict) : ok,
  );
  return parts.every(Boolean) ? parts.flat().join('\n') : null;
}

/** If the user's layout cannot be kept, their comments still are, at the top. */
function withCommentsOf({ saved, base }: Draft, written: string): string {
  const generated = new Set(base.split('\n'));
  // A `#` inside a secret's value would be mistaken for a comment.
  const own = withoutSecrets(saved, base)
    .split('\n')
    .filter((line) => !generated.has(line));
  return [...own.flatMap((line) => /(?<=^|\s)#.*/.exec(line) ?? []), written].join('\n');
}

/**
 * Merges a change of the scenario into the draft. `rewrite` normalises a text with `writeScenario`. On a conflict the
 * edits are kept unchanged and the draft is out of date: its `base` is not `written`.
 */
export function follow(draft: Draft, written: string, rewrite: (text: string) => string | null): Draft {
  if (draft.base === written) return draft;
  const merged = merge(draft.saved, draft.base, written, appended);
  const isFaithful = merged !== null && (merged === written || rewrite(merged) === written);
  const saved = isFaithful ? merged : withCommentsOf(draft, written);
  const text = merge(draft.text, draft.saved, saved);
  return text === null ? draft : { text, base: written, saved };
}
