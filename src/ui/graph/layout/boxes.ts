export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Point = readonly [x: number, y: number];

export const rightOf = ({ x, width }: Box): number => x + width;
export const bottomOf = ({ y, height }: Box): number => y + height;
export const middleOf = ({ y, height }: Box): number => y + height / 2;

/** From `least` at 0 to `most` at 1, in whole pixels. */
export const between = (least: number, most: number, share: number): number =>
  Math.round(least + (most - least) * Math.min(1, Math.max(0, share)));

/** A smaller card drops lines, and its text keeps its size. */
export type CardSize = 'roomy' | 'medium' | 'tight' | 'line';

/** The heights of a card's heading, and of a gauge that is open or at rest. */
export const HEIGHTS = {
  roomy: { heading: 56, open: 76, rest: 34 },
  medium: { heading: 34, open: 62, rest: 28 },
  tight: { heading: 32, open: 28, rest: 28 },
  line: { heading: 24, open: 0, rest: 0 },
} satisfies Record<CardSize, object>;

export const NARROWEST_CARD = 156;

export const canOpen = (size: CardSize): boolean => HEIGHTS[size].open > HEIGHTS[size].rest;

/** One gauge of a card is open at most. An app without any has a line for its usage. */
export function cardHeight(size: CardSize, gauges: number, isOpen: boolean): number {
  const { heading, open, rest } = HEIGHTS[size];
  return heading + (isOpen && gauges > 0 ? open : rest) + Math.max(0, gauges - 1) * rest;
}

export interface Card extends Box {
  /** Users are named after their app. */
  kind: 'users' | 'workload' | 'backend';
  name: string;
  size: CardSize;
}
