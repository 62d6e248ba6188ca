export interface CallGraph {
  /** An MPA counts as two gauges. */
  apps: { name: string; gauges: number; hasUsers: boolean }[];
  backends: string[];
  calls: { from: string; to: string }[];
}

/** A place in a column: for an app or backend, for an app's Users, or for a call that passes through. */
export type Slot = { kind: 'card' | 'users'; name: string } | { kind: 'lane'; from: string; to: string };

/** The columns of a set of cards that calls connect, each from the top. */
export type Chain = Slot[][];

export type Rank = (graph: CallGraph) => Chain[];

/** Without calls there is nothing to rank, so the first screen need not load the library that does it. */
export const rankUnconnected: Rank = ({ apps, backends }) => [
  ...apps.map(({ name, hasUsers }): Chain => [
    ...(hasUsers ? [[{ kind: 'users', name } as const]] : []),
    [{ kind: 'card', name }],
  ]),
  ...backends.map((name): Chain => [[{ kind: 'card', name }]]),
];
