import { classNamesIn } from '../../inspector/controls/lookups';
import { callTarget, type Target } from '../../state/targets';
import type { Context, Entry } from '../table/entry';
import { sectionsOf } from '../table/table';
import { titleOf } from '../table/title';

const MOST_OBJECTS = 8;
const MOST_ACTIONS = 12;
/** Actions are listed for this many targets of each kind. */
const MOST_OF_A_KIND = 4;
const MOST_ASKED_POOLS = 12;

/** The entry's label and id include those of the lists that lead to it. */
interface FoundAction {
  target: Target;
  entry: Entry;
}

/** Full-width letters and digits, as a Japanese keyboard types them, count as the plain ones. */
const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

export const tokensOf = (typed: string): string[] => folded(typed).split(/\s+/).filter(Boolean);

const isNumber = (token: string): boolean => /^\d+$/.test(token);

/** 3 for a whole word, 2 for a word's start, 1 inside one. A number or a single letter is too common inside words. */
function matchOf(token: string, text: string): number {
  const words = text.split(/[^\p{L}\p{N}]+/u);
  if (words.includes(token) || text.split(' ').includes(token)) return 3;
  if (isNumber(token)) return 0;
  if (words.some((word) => word.startsWith(token))) return 2;
  return /^[a-z]{1,2}$/.test(token) || !text.includes(token) ? 0 : 1;
}

/** The items whose text has every token, best first. */
export function matching<Item>(
  items: Item[],
  tokens: string[],
  textOf: (item: Item) => string,
): { item: Item; score: number }[] {
  return items
    .flatMap((item) => {
      const text = folded(textOf(item));
      const matches = tokens.map((token) => matchOf(token, text));
      return matches.includes(0) ? [] : { item, score: matches.reduce((sum, match) => sum + match, 0) };
    })
    .toSorted((first, second) => second.score - first.score);
}

/** What to ask the worker for, since frames do not hold every node and pod. The graph calls `main-3` "node 3". */
export function namesToFind(tokens: string[], { config }: Context): string[] {
  const pools = config.pools.map(({ name }) => name);
  const named = pools.filter((pool) => tokens.some((token) => !isNumber(token) && pool.includes(token)));
  const asked = [...new Set([...named, ...pools])].slice(0, MOST_ASKED_POOLS);
  return tokens.flatMap((token) => (isNumber(token) ? [token, ...asked.map((pool) => `${pool}-${token}`)] : token));
}

function knownTargets({ view, config }: Context): Target[] {
  const all = (kind: Target['kind'], names: Iterable<string>): Target[] => [...names].map((name) => ({ kind, name }));
  return [
    ...all(
      'workload',
      view.workloads.map(({ app }) => app),
    ),
    ...all(
      'pool',
      view.pools.map(({ name }) => name),
    ),
    ...view.workloads.flatMap(({ app, autoscalers }) =>
      autoscalers.map((name): Target => ({ kind: name.toLowerCase() as Lowercase<typeof name>, name: app })),
    ),
    ...(['ca', 'nap', 'pending', 'cluster'] as const).map((kind) => ({ kind, name: '' })),
    ...all('class', classNamesIn(config)),
    ...all('backend', Object.keys(config.backends)),
    ...view.flows.map(({ from, to }): Target => (from === null ? { kind: 'users', name: to } : callTarget(from, to))),
    ...all('zone', new Set(config.pools.flatMap(({ zones }) => zones))),
    ...all(
      'node',
      view.nodes.map(({ name }) => name),
    ),
  ];
}

function flatten(target: Target, entries: Entry[], above?: Entry): FoundAction[] {
  return entries.flatMap((own) => {
    const entry = above ? { ...own, id: `${above.id} ${own.id}`, label: `${above.label} › ${own.label}` } : own;
    return entry.entries ? flatten(target, entry.entries(), entry) : { target, entry };
  });
}

/** The targets that most tokens name, a few of each kind, so that a large cluster's actions are never all built. */
function likeliest(targets: Target[], tokens: string[], textOf: (target: Target) => string): Target[] {
  const counts = new Map<Target['kind'], number>();
  return targets
    .map((target) => ({
      target,
      score: tokens.reduce((sum, token) => sum + matchOf(token, folded(textOf(target))), 0),
    }))
    .toSorted((first, second) => second.score - first.score)
    .map(({ target }) => target)
    .filter(({ kind }) => (counts.set(kind, (counts.get(kind) ?? 0) + 1).get(kind) ?? 0) <= MOST_OF_A_KIND);
}

/** With nothing typed, the selection's actions and the first objects. `found` is the worker's answer. */
export function search(
  tokens: string[],
  found: Target[],
  selected: Target | null,
  context: Context,
): { objects: Target[]; actions: FoundAction[] } {
  const podsLast = found.toSorted((first, second) => Number(first.kind === 'pod') - Number(second.kind === 'pod'));
  const listed = [...(selected && tokens.length > 0 ? [selected] : []), ...knownTargets(context), ...podsLast];
  const targets = [...new Map(listed.map((target) => [`${target.kind} ${target.name}`, target])).values()];
  const textOf = (target: Target): string => `${titleOf(target, context.words)} ${target.kind}`;
  const objects = matching(targets, tokens, textOf).map(({ item }) => item);
  const subjects = tokens.length > 0 ? likeliest(targets, tokens, textOf) : selected ? [selected] : [];
  const actions = subjects.flatMap((target) => flatten(target, sectionsOf(target, context).flat()));
  // "killOldest" is found by "kill".
  const wordsOf = ({ entry }: FoundAction): string => `${entry.label} ${entry.id.replace(/[A-Z]+/g, ' $&')}`;
  const ranked = matching(actions, tokens, (action) => `${wordsOf(action)} ${textOf(action.target)}`);
  return { objects: objects.slice(0, MOST_OBJECTS), actions: ranked.slice(0, MOST_ACTIONS).map(({ item }) => item) };
}
