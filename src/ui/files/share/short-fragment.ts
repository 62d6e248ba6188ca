import { useEffect, useState } from 'react';
import { shortLinkTo } from '../../../library/short-link';
import { canonicalJson } from '../../../scenario/canonical-json';
import { decodeLink, encodeLink } from '../../../scenario/link';
import type { Scenario } from '../../../scenario/scenario';
import { latestScenario } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { loadBuiltIn } from '../session/built-ins';
import { loadExample } from '../session/open';

/** The scenario as decoded from a link, which is the same whether it came from a file, a link or storage. */
const contentOf = (scenario: Scenario): string =>
  canonicalJson(decodeLink(encodeLink({ scenario: { ...scenario, name: 'any' }, time: 0 })));

async function findShortFragment(scenario: Scenario): Promise<string | null> {
  const { lesson, challenge, name } = scenario;
  const kind = lesson ? 'lesson' : challenge ? 'challenge' : 'example';
  const id = (lesson ?? challenge)?.id ?? name;
  const original = await (kind === 'example' ? loadExample(id) : loadBuiltIn(kind, id));
  if (!original) return null;
  // Doing a lesson's tasks is not a change to the lesson.
  const shown = lesson ? { ...scenario, timeline: original.timeline } : scenario;
  return contentOf(shown) === contentOf(original) ? shortLinkTo({ kind, id }) : null;
}

/** Null unless the open scenario is a built-in one with nothing changed; undefined until that is known. */
export function useShortFragment(): string | null | undefined {
  const [short, setShort] = useState<string | null>();
  useEffect(() => void findShortFragment(latestScenario(usePlayground.getState())).then(setShort), []);
  return short;
}
