import { useEffect, useState, type ReactNode } from 'react';
import type { Change } from '../../../scenario/actions';
import type { Words } from '../../../scenario/lesson/fields';
import { seriesIn } from '../../../scenario/lesson/figures';
import { pathAt } from '../../../scenario/lesson/path';
import { askEngine } from '../../state/engine';
import { useLesson } from './lesson-state';
import { FigureValues } from './Prose';

interface FiguresProps {
  texts: (Words | undefined)[];
  at: number;
  /** The changes made at the step's start. */
  after?: Change[];
  children: ReactNode;
}

/** Reads the figures that the texts name from the lesson's own run. */
export function Figures({ texts, at, after, children }: FiguresProps): ReactNode {
  const { issued, steps, index } = useLesson();
  const names = seriesIn(texts).join(' ');
  const [read, setRead] = useState<{ key: string; values: Map<string, number | null> }>();
  const key = JSON.stringify([index, at, names, after]);
  useEffect(() => {
    if (names === '') return;
    const run = { ...issued, timeline: pathAt({ issued, steps, index }, after) };
    void askEngine((engine) => engine.readSeries(run, at, names.split(' '))).then(
      (values) => values && setRead({ key, values }),
    );
  }, [issued, steps, index, at, names, after, key]);
  return <FigureValues value={read?.key === key ? read.values : null}>{children}</FigureValues>;
}
