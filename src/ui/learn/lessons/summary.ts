import { mapValues } from 'es-toolkit';
import type { Words } from '../../../scenario/lesson/fields';
import { seriesIn, withFigures } from '../../../scenario/lesson/figures';
import type { Prediction } from '../../../scenario/lesson/lesson';
import { pathAt, type Place } from '../../../scenario/lesson/path';
import type { Scenario } from '../../../scenario/scenario';
import { formatSeriesValue } from '../../../text/explain/lessons';

type ReadSeries = (run: Scenario, at: number, names: string[]) => Promise<Map<string, number | null> | undefined>;

/** Each step's question as the learner reads it, with its figures, for a trainer's table that has no run to read. */
export function questionsOf(
  { issued, steps }: Pick<Place, 'issued' | 'steps'>,
  read: ReadSeries,
): Promise<(Prediction | null)[]> {
  return Promise.all(
    steps.map(async ({ predict, from }, index) => {
      const names = predict ? seriesIn([predict.question, ...predict.choices]) : [];
      if (!predict || names.length === 0) return predict ?? null;
      const values = await read({ ...issued, timeline: pathAt({ issued, steps, index }) }, from, names);
      const fill = (text = ''): string =>
        withFigures(text, (series) => {
          const value = values?.get(series) ?? null;
          return value === null ? '…' : formatSeriesValue(series, value);
        });
      const filled = (words: Words): Words =>
        typeof words === 'string' ? fill(words) : mapValues(words, (text) => fill(text));
      return { ...predict, question: filled(predict.question), choices: predict.choices.map(filled) };
    }),
  );
}
