import type { SeriesOf } from '../../scenario/result-names';

/** Equally long columns. Null means that there was nothing to measure, as for an HPA that reads `<unknown>`. */
export interface SeriesTable {
  time: number[];
  [name: string]: (number | null)[];
}

export type AppSeries = SeriesOf<'app'>;

export type SeriesName = SeriesOf<'cluster'> | `${AppSeries | SeriesOf<'pool'>}/${string}`;

/** In a row, the value of a series that its owner does not have. */
export const NO_SERIES = -Infinity;

/** One owner's figures at one moment. NaN means unknown. It is filled again for the next owner, so read it at once. */
export interface Row<Name extends string = string> {
  readonly names: readonly Name[];
  /** Each name's position in `values`. */
  readonly at: Readonly<Record<Name, number>>;
  readonly values: Float64Array;
}

export function createRow<Name extends string>(names: readonly Name[]): Row<Name> {
  const at = Object.fromEntries(names.map((name, index) => [name, index])) as Row<Name>['at'];
  return { names, at, values: new Float64Array(names.length).fill(NO_SERIES) };
}

export type SeriesWriter = (owner: string, row: Row) => void;
