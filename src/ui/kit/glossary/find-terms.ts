import { upperFirst } from 'es-toolkit';
import type { TermId } from '../../../text/en/workshop-glossary';
import type { Term } from '../../../text/term';

export type Glossary = Record<TermId, Term>;

export interface Piece {
  text: string;
  term?: TermId;
}

/** The most terms underlined in one passage. */
const MOST_TERMS = 3;
/** These occur in most sentences, so rarer terms take precedence. */
const EVERYDAY: readonly TermId[] = ['pod', 'node', 'pool', 'workload', 'replica'];

export const isTermId = (id: string | undefined, glossary: Glossary): id is TermId =>
  id !== undefined && Object.hasOwn(glossary, id);

interface Index {
  pattern: RegExp;
  ids: Map<string, TermId>;
}

const indexes = new WeakMap<Glossary, Index>();
function buildIndex(glossary: Glossary): Index {
  const ids = new Map<string, TermId>();
  for (const id of Object.keys(glossary)) {
    if (!isTermId(id, glossary)) continue;
    for (const spelling of glossary[id].spellings) ids.set(spelling, id).set(upperFirst(spelling), id);
  }
  const longestFirst = [...ids.keys()].toSorted((first, second) => second.length - first.length);
  // A part of a name, as in `default-pool` or `node.kubernetes.io/x`, is not a term.
  return { ids, pattern: new RegExp(`(?<![A-Za-z_./=-])(?:${longestFirst.join('|')})(?![A-Za-z_/=-]|\\.\\w)`, 'g') };
}

/** Cuts a passage into pieces, of which a few are the first mention of a term. */
export function findTerms(text: string, glossary: Glossary): Piece[] {
  const index = indexes.get(glossary) ?? buildIndex(glossary);
  indexes.set(glossary, index);
  const mentions = new Map<TermId, { term: TermId; start: number; end: number }>();
  for (const { 0: spelling, index: start } of text.matchAll(index.pattern)) {
    const term = index.ids.get(spelling);
    if (term && !mentions.has(term)) mentions.set(term, { term, start, end: start + spelling.length });
  }
  const marked = [...mentions.values()]
    .toSorted((first, second) => Number(EVERYDAY.includes(first.term)) - Number(EVERYDAY.includes(second.term)))
    .slice(0, MOST_TERMS)
    .toSorted((first, second) => first.start - second.start);
  const pieces = marked.flatMap(({ term, start, end }, position): Piece[] => [
    { text: text.slice(marked[position - 1]?.end ?? 0, start) },
    { text: text.slice(start, end), term },
  ]);
  return [...pieces, { text: text.slice(marked.at(-1)?.end ?? 0) }].filter((piece) => piece.text !== '');
}
