export interface Cost {
  /** Of all threads: V8's compiler and garbage collector count too. */
  cpuSeconds: number;
  elapsedSeconds: number;
}

export interface Measurement extends Cost {
  /** What the run did, which shows that it really scaled. */
  activity: string;
  /** The figure that the target is about, if that is not one of the costs. */
  value?: number;
  /** If it was read before `activity` was worked out. */
  peakMegabytes?: number;
}

export interface Result extends Measurement {
  peakMegabytes: number;
}

/** One row of the table. */
export interface Run {
  target: string;
  /** An earlier row that the target is relative to. */
  comparedWith?: string;
  measure: () => Measurement | Promise<Measurement>;
  /** `met` is null for a row that has no target. */
  grade: (result: Result, earlier: ReadonlyMap<string, Result>) => { figure: string; met: boolean | null };
}

export const peakMegabytes = (): number => Math.round((process.resourceUsage().maxRSS * 1024) / 1e6);

/** Returns a function that gives the cost so far. */
export function startClock(): () => Cost {
  const [cpuBefore, msBefore] = [process.cpuUsage(), performance.now()];
  return () => {
    const { user, system } = process.cpuUsage(cpuBefore);
    return { cpuSeconds: (user + system) / 1e6, elapsedSeconds: (performance.now() - msBefore) / 1000 };
  };
}
