// There is no tolerance on counts, only on time: what one side has at a second must lie between the least and the most
// that the other side has within the slack of it. That is checked in both directions.

/** Each new value, with the second from which it holds. */
export type Changes<Value> = [second: number, value: Value][];

/** Scalescope's series have a point every 5 s, and every real pod is Pending for a moment. */
const BLIP_SECONDS = 5;

function bySecond(changes: Changes<number>, until: number): number[] {
  const values = Array.from({ length: until + 1 }, () => Number.NaN);
  for (const [second, value] of changes) values.fill(value, second);
  return values;
}

/** The seconds in which `values` lies outside what `others` has nearby, but for values that last under `shortest`. */
function strays(values: number[], others: number[], slack: number, shortest: number): number[] {
  // The counterpart of the last seconds may lie past the end.
  return [...values.keys()].slice(0, -slack).filter((second) => {
    const value = values[second] ?? Number.NaN;
    const near = others.slice(Math.max(0, second - slack), second + slack + 1);
    if (value >= Math.min(...near) && value <= Math.max(...near)) return false;
    let [from, to] = [second, second];
    while (values[from - 1] === value) from--;
    while (values[to + 1] === value) to++;
    return to - from + 1 >= shortest;
  });
}

/** A sentence for each stretch in which the two differ. */
export function compareSeries(
  name: string,
  recorded: Changes<number>,
  simulated: Changes<number>,
  { until, slack }: { until: number; slack: number },
): string[] {
  const [real, ours] = [bySecond(recorded, until), bySecond(simulated, until)];
  // Two real runs differ in the Pending counts that last for 5 s or less.
  const [realShortest, ourShortest] = name === 'pendingPods' ? [BLIP_SECONDS + 1, BLIP_SECONDS + 1] : [BLIP_SECONDS, 0];
  const seconds = new Set([...strays(real, ours, slack, realShortest), ...strays(ours, real, slack, ourShortest)]);
  const starts = [...seconds].filter((second) => !seconds.has(second - 1)).toSorted((a, b) => a - b);
  return starts.map((from) => {
    let to = from;
    while (seconds.has(to + 1)) to++;
    const seen = (values: number[]): string => [...new Set(values.slice(from, to + 1))].join(', ');
    return `${name} from ${from} s to ${to} s: Kubernetes ${seen(real)}; Scalescope ${seen(ours)}`;
  });
}

/** The first and last second at which each status has held for the slack, and will hold for as long again. */
export function settledMoments(statuses: Changes<string>, until: number, slack: number): Changes<string> {
  return statuses.flatMap(([from, status], index): Changes<string> => {
    const [first, last] = [from + slack, (statuses[index + 1]?.[0] ?? until) - slack - 1];
    return first > last ? [] : [first, last].map((second) => [second, status]);
  });
}
