import type { Browser, Page } from '@playwright/test';

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** In microseconds: when it began, and the CPU time of its thread during it. */
  ts: number;
  tdur?: number;
  args?: { data?: { message?: string } };
}

export const CLOCK = '[data-time]';
const MARK = 'clock moved';

/**
 * For each clock update, the main thread's CPU ms for the costliest animation frame until the next one. A frame's cost
 * is all tasks since the previous frame: the worker's message, scripts, style, layout and paint.
 */
function updateCosts(events: TraceEvent[]): number[] {
  const isMark = ({ args }: TraceEvent): boolean => args?.data?.message === MARK;
  const main = events.find(isMark);
  const costs: number[] = [];
  let animationFrameMs = 0;
  const onMain = events.filter(({ pid, tid }) => pid === main?.pid && tid === main.tid);
  for (const event of onMain.toSorted((first, second) => first.ts - second.ts)) {
    if (isMark(event)) costs.push(0);
    else if (event.name === 'RunTask') animationFrameMs += (event.tdur ?? 0) / 1000;
    else if (event.name === 'Commit') {
      const costliest = costs.pop();
      if (costliest !== undefined) costs.push(Math.max(costliest, animationFrameMs));
      animationFrameMs = 0;
    }
  }
  return costs;
}

/** The cost of each update of the page during `work`, which can ask how many there have been. */
export async function traceUpdates(
  browser: Browser,
  page: Page,
  work: (count: () => Promise<number>) => Promise<void>,
): Promise<number[]> {
  const counter = await page.locator(CLOCK).evaluateHandle((clock, mark) => {
    const seen = { updates: 0 };
    new MutationObserver(() => {
      seen.updates++;
      console.timeStamp(mark);
    }).observe(clock, { attributeFilter: ['data-time'] });
    return seen;
  }, MARK);
  await browser.startTracing(page, { categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'] });
  await work(() => counter.evaluate(({ updates }) => updates));
  const trace = JSON.parse((await browser.stopTracing()).toString()) as { traceEvents: TraceEvent[] };
  return updateCosts(trace.traceEvents);
}
