import type { Figures } from '../analysis/figures';
import type { World } from '../engine/cluster/world';
import { presentValues } from '../engine/views/sample';
import type { ExpectationResult } from '../analysis/expectations';
import { formatDuration } from '../kube/duration';
import { nearestName } from '../kube/schema/nearest';
import type { Expectation } from '../scenario/expectation';
import { APP_FIGURES, CLUSTER_FIGURES, splitResultName } from '../scenario/result-names';
import type { CommandCatalog } from '../text/command-catalog';

export interface Verdict extends Expectation {
  actual: number | null;
  /** The time at which a window had the value `actual`. */
  time?: number;
  holds: boolean;
  text: string;
}

const figureNames = ({ apps }: Figures): string[] => [
  ...CLUSTER_FIGURES,
  ...Object.keys(apps).flatMap((app) => APP_FIGURES.map((name) => `${name}/${app}`)),
];

/** `world` is the run at its end. */
export function wordVerdict(result: ExpectationResult, world: World, figures: Figures, t: CommandCatalog): Verdict {
  const words = t.input.cli;
  const { expectation, holds, actual, time, lack } = result;
  const { at, from = 0, to = Math.max(from, world.time), series, summary } = expectation;
  const name = series ?? summary ?? '';
  const when =
    summary !== undefined
      ? words.wholeRun(formatDuration(world.time))
      : at !== undefined
        ? words.moment(formatDuration(at))
        : words.window(formatDuration(from), formatDuration(lack === 'neverReached' ? to : Math.min(to, world.time)));
  const outcomeOf = (): string => {
    if (!lack) return words.actual(actual, time === undefined ? null : formatDuration(time));
    if (lack !== 'noSuchName') return words[lack];
    if (summary !== undefined) return words.noSuchFigure(nearestName(name, figureNames(figures)));
    const meant = nearestName(name, presentValues(world).keys());
    return words.noSuchSeries(meant === name ? null : meant);
  };
  const { owner } = splitResultName(name);
  const isAssumed = Object.entries(figures.apps).some(
    ([app, { assumed }]) => assumed.length > 0 && (app === owner || !Object.hasOwn(figures.apps, owner)),
  );
  const sentences = [
    words.verdict(holds, when, name, expectation, outcomeOf()),
    ...(isAssumed && !lack ? [t.analysis.assumedUsage.restsOnIt] : []),
  ];
  return { ...expectation, actual, time, holds, text: t.common.sentences(sentences) };
}
