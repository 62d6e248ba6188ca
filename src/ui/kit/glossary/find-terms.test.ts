import { expect, test } from 'vitest';
import { terms as english } from '../../../text/en/workshop-glossary';
import { terms as japanese } from '../../../text/ja/workshop-glossary';
import { findTerms } from './find-terms';

test.each([
  { name: 'marks only the first mention', text: 'A taint is a taint.', marked: 'A [taint|taint] is a taint.' },
  { name: 'matches at the start of a sentence', text: 'Pods wait.', marked: '[Pods|pod] wait.' },
  { name: 'prefers the longest spelling', text: 'a node pool', marked: 'a [node pool|pool]' },
  {
    name: 'distinguishes anti-affinity from affinity',
    text: 'its anti-affinity',
    marked: 'its [anti-affinity|antiAffinity]',
  },
  { name: 'leaves names alone', text: 'default-pool, pool-2, node.kubernetes.io/x, pool=a' },
  { name: 'leaves other words alone', text: 'A tripod can spot a nap.' },
  { name: 'does not take traffic for a resource request', text: '900 requests a second' },
  {
    name: 'lets everyday terms give way to rarer ones',
    text: 'A pod on a node has no toleration, so the CA sees it Pending.',
    marked: 'A pod on a node has no [toleration|toleration], so the [CA|CA] sees it [Pending|pending].',
  },
  {
    name: 'needs no spaces in Japanese',
    glossary: japanese,
    text: 'HPAが2ノードプールを使う',
    marked: '[HPA|HPA]が2[ノードプール|pool]を使う',
  },
])('findTerms $name', ({ text, marked = text, glossary = english }) => {
  const pieces = findTerms(text, glossary).map((piece) => (piece.term ? `[${piece.text}|${piece.term}]` : piece.text));
  expect(pieces.join('')).toBe(marked);
});

test.each([
  { language: 'English', glossary: english },
  { language: 'Japanese', glossary: japanese },
])('every $language spelling leads to its own term', ({ glossary }) => {
  for (const [term, { spellings }] of Object.entries(glossary)) {
    for (const text of spellings) expect(findTerms(text, glossary)).toEqual([{ text, term }]);
  }
});
