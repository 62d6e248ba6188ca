import { unitOfSeries } from '../result-names';
import type { Words } from './fields';
import type { Step } from './lesson';

// `{{replicas/web}}` in a step's text stands for that series' value in the lesson's run.

const FIGURE = /\{\{([\w./-]+)\}\}/g;

const isSeries = (name: string): boolean => unitOfSeries(name) !== undefined;

export function seriesIn(texts: (Words | undefined)[]): string[] {
  const all = texts.flatMap((words) => (typeof words === 'object' ? Object.values(words) : (words ?? [])));
  return [...new Set([...all.join('\n').matchAll(FIGURE)].map(([, name = '']) => name).filter(isSeries))];
}

/** The texts that are read before the step runs. Their figures are those at its start. */
export const openingTexts = ({ say, task, predict, trials = [] }: Step): (Words | undefined)[] => [
  say,
  task?.say,
  predict?.question,
  ...(predict?.choices ?? []),
  ...trials.map(({ label }) => label),
];

export const withFigures = (text: string, figure: (series: string) => string): string =>
  text.replace(FIGURE, (whole, name: string) => (isSeries(name) ? figure(name) : whole));
