import type { World } from '../engine/cluster/world';
import { presentValues } from '../engine/views/sample';
import { formatDuration } from '../kube/duration';
import { isWithin } from '../scenario/bounds';
import { nearestName } from '../scenario/nearest';
import type { Expectation } from '../scenario/scenario';
import type { CommandCatalog } from '../text/command-catalog';

export interface Verdict extends Expectation {
  actual: number | null;
  holds: boolean;
  text: string;
}

function judge(expectation: Expectation, values: Map<string, number | null> | null, t: CommandCatalog): Verdict {
  const words = t.input.cli;
  const actual = values?.get(expectation.series) ?? null;
  const holds = isWithin(expectation, actual);
  const outcome = !values
    ? words.neverReached
    : values.has(expectation.series)
      ? words.actual(actual)
      : words.noSuchSeries(nearestName(expectation.series, values.keys()));
  return {
    ...expectation,
    actual,
    holds,
    text: words.verdict(holds, formatDuration(expectation.at), expectation, outcome),
  };
}

/** Runs to `end`, judging each expectation at its second. One that lies beyond `end` fails. */
export function runAndJudge(
  world: World,
  runTo: (second: number) => void,
  expectations: Expectation[],
  end: number,
  t: CommandCatalog,
): Verdict[] {
  const verdicts = expectations
    .toSorted((a, b) => a.at - b.at)
    .map((expectation) => {
      if (expectation.at > end) return judge(expectation, null, t);
      runTo(expectation.at);
      return judge(expectation, presentValues(world), t);
    });
  runTo(end);
  return verdicts;
}
