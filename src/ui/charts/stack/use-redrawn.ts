import { useEffect, useState } from 'react';
import { awaitTurn, giveUpTurn, isTimeRunning, slowdownOf } from '../../state/hooks/turns';
import { usePlayground, type PlaygroundState } from '../../state/store';

/** Recharts takes most of an animation frame to redraw a chart. */
const REDRAW_MS = 1000;

/**
 * What `draw` makes of the run. Charts take turns, one in each animation frame, and while time runs each redraws about
 * once a second, or less often at high speed. Without `draw`, the last drawing stays.
 */
export function useRedrawn<Drawn>(draw: ((state: PlaygroundState) => Drawn) | null): Drawn | null {
  const [drawn, setDrawn] = useState<Drawn | null>(null);
  useEffect(() => {
    if (!draw) return undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    // A zoom or a selection asks the engine for other samples, which are shown as soon as they come.
    let awaitsSamples = true;
    let next: Drawn | null = null;
    const show = (): void => setDrawn(next);
    const redraw = (): void => {
      clearTimeout(timer);
      timer = undefined;
      next = draw(usePlayground.getState());
      // Working a chart out and rendering it each take about half of an animation frame.
      if (isTimeRunning()) awaitTurn(show);
      else show();
    };
    awaitTurn(redraw);
    const unsubscribe = usePlayground.subscribe((state, before) => {
      const { series, scenario } = state;
      const hasPaused = (before.playing || before.seekingTo !== null) && !isTimeRunning();
      if (series === before.series && scenario === before.scenario && !hasPaused) return;
      if (isTimeRunning() && !awaitsSamples) timer ??= setTimeout(awaitTurn, REDRAW_MS * slowdownOf(state), redraw);
      else awaitTurn(redraw);
      awaitsSamples = false;
    });
    return () => {
      unsubscribe();
      clearTimeout(timer);
      giveUpTurn(redraw);
      giveUpTurn(show);
    };
  }, [draw]);
  return drawn;
}
