export const METRICS = ['load', 'cpu', 'memory', 'replicas'] as const;
export type Metric = (typeof METRICS)[number];

export type Points = [seconds: number, value: number][];

/** Of one workload, summed over its pods: requests per second, millicores, mebibytes and pods. */
export type AppMeasurements = Partial<Record<Metric, Points>>;

export interface ProblemValues {
  'no-table': object;
  'no-workload': { columns: string[]; apps: string[] };
  twice: { app: string; columns: string[] };
  'bad-value': { metric: Metric; column: string; found: string };
  share: { column: string };
  'not-bytes': { column: string };
  'other-clock': object;
  'no-overlap': object;
}

export type MeasurementProblem<Code extends keyof ProblemValues = keyof ProblemValues> = {
  [C in Code]: { code: C; values: ProblemValues[C]; line?: number | null };
}[Code];

/** Ends the reading of one file. */
export class Unreadable extends Error {
  readonly problem: MeasurementProblem;

  constructor(problem: MeasurementProblem) {
    super(problem.code);
    this.problem = problem;
  }
}
