import { useEffect, useState } from 'react';
import type { SeriesTable } from '../../../engine/history/series';
import { awaitTurn, giveUpTurn, isTimeRunning, takeNextTurn, takesTurns, waitOf } from '../../state/hooks/turns';
import { usePlayground, type PlaygroundState } from '../../state/store';

const REDRAW_MS = 600;

/**
 * What `draw` makes of the run. Charts take turns, one in each animation frame, and while time runs each redraws about
 * twice a second, or less often at high speed, unless `isOutdated`. Without `draw`, the last drawing stays.
 */
export function useRedrawn<Drawn>(
  draw: ((state: PlaygroundState) => Drawn) | null,
  isOutdated: (drawn: Drawn, series: SeriesTable) => boolean,
): Drawn | null {
  const [drawn, setDrawn] = useState<Drawn | null>(null);
  useEffect(() => {
    if (!draw) return undefined;
    // A zoom or a selection asks the engine for other samples, which are shown as soon as they come.
    let awaitsSamples = true;
    let next: Drawn | null = null;
    const show = (): void => setDrawn(next);
    const redraw = (): void => {
      next = draw(usePlayground.getState());
      // Working a chart out and rendering it each take about half of an animation frame.
      if (takesTurns()) takeNextTurn(show);
      else show();
    };
    awaitTurn(redraw);
    const unsubscribe = usePlayground.subscribe((state, before) => {
      const { series, delays, scenario } = state;
      const hasPaused = (before.playing || before.seekingTo !== null) && !isTimeRunning();
      if (series === before.series && delays === before.delays && scenario === before.scenario && !hasPaused) return;
      awaitTurn(redraw, awaitsSamples || (next && isOutdated(next, series)) ? 0 : waitOf(REDRAW_MS));
      awaitsSamples = false;
    });
    return () => {
      unsubscribe();
      giveUpTurn(redraw);
      giveUpTurn(show);
    };
  }, [draw, isOutdated]);
  return drawn;
}
