import { formatDuration } from '../kube/duration';
import type { CommandCatalog } from '../text/command-catalog';
import { escapeMarkdown as escaped } from '../text/explain/markdown';
import { formatCost } from '../text/format';
import type { Verdict } from './expectations';

interface Outcome {
  name: string;
  seconds: number;
  cost: number;
  verdicts: Verdict[];
  checks: { holds: boolean; text: string }[];
  /** Null if the scenario is too large for a link. */
  linkTo: (time: number) => string | null;
}

const MOST_LINKS = 5;
/** Each link holds the whole scenario, and GitHub drops a step's summary that passes 1 MiB. */
const MOST_LINK_CHARACTERS = 900_000;

/** Failures come first. One about the whole run links to its end. */
export function markdownReport({ name, seconds, cost, verdicts, checks, linkTo }: Outcome, t: CommandCatalog): string {
  const words = t.input.cli.markdown;
  const failed = verdicts.filter(({ holds }) => !holds);
  let room = MOST_LINK_CHARACTERS;
  const failures = failed.map(({ text, time, at }, index) => {
    const moment = Math.min(seconds, time ?? at ?? seconds);
    const link = index < MOST_LINKS && room > 0 ? linkTo(moment) : null;
    room -= link?.length ?? 0;
    return `- ❌ ${escaped(text)}${link === null || room < 0 ? '' : ` [${words.open(formatDuration(moment))}](<${link}>)`}`;
  });
  const others = [...checks, ...verdicts.filter(({ holds }) => holds)].toSorted(
    (a, b) => Number(a.holds) - Number(b.holds),
  );
  const all = [...verdicts, ...checks];
  return [
    `### ${escaped(name)}: ${words.tally(all.filter(({ holds }) => !holds).length, all.length)}`,
    escaped(words.cost(formatDuration(seconds), formatCost(cost))),
    [...failures, ...others.map(({ holds, text }) => `- ${holds ? '✅' : '❌'} ${escaped(text)}`)].join('\n'),
  ]
    .join('\n\n')
    .trimEnd();
}
