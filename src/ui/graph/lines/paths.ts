import { bottomOf, middleOf, rightOf, type Box, type Card, type Point } from '../layout/boxes';
import { TRUNK_WIDTH, type Route } from '../layout/chains';
import type { Layout } from '../layout/layout';
import { ZONE_HEADING_HEIGHT } from '../pools/layout';

const CORNER = 8;
const EMPTY_PENDING_HEIGHT = 36;

/** Straight lines through the points, with rounded corners. */
export function roundedPath(points: readonly Point[]): string {
  const distinct = points.filter(([x, y], index) => x !== points[index - 1]?.[0] || y !== points[index - 1]?.[1]);
  return distinct
    .map(([x, y], index) => {
      const [before, after] = [distinct[index - 1], distinct[index + 1]];
      if (!before || !after) return `${before ? 'L' : 'M'}${x} ${y}`;
      const toward = ([otherX, otherY]: Point): string => {
        const share = Math.min(0.5, CORNER / Math.hypot(otherX - x, otherY - y));
        return `${x + (otherX - x) * share} ${y + (otherY - y) * share}`;
      };
      return `L${toward(before)}Q${x} ${y} ${toward(after)}`;
    })
    .join('');
}

/** How far below a card's top its flows meet it, and how wide they may be. */
export const FLOW_SIZES = {
  roomy: { offset: 30, widest: 24 },
  medium: { offset: 28, widest: 20 },
  tight: { offset: 24, widest: 12 },
  line: { offset: 12, widest: 8 },
};

export interface FlowPath {
  path: string;
  /** The middle of its last stretch, and its end. */
  middle: Point;
  end: Point;
  /** It ends heading left. */
  leftward?: boolean;
  /** Where failed requests leave it, if it has room for that. */
  spill: Point | null;
  gap: number;
  /** On a phone, the right end of its label. */
  aside?: Point;
}

export function flowPath({ source, target, lanes, hasRoomAside }: Route): FlowPath {
  const flowY = ({ y, size }: Card): number => y + FLOW_SIZES[size].offset;
  const end: Point = [target.x, flowY(target)];
  const asideOf = (x: number): Point | undefined => (hasRoomAside ? [x - 8, end[1]] : undefined);
  // On a phone a callee is below its caller.
  if (target.x < rightOf(source) && target.x !== source.x) {
    const [x, leftward] = [source.x + TRUNK_WIDTH / 2, target.x < source.x];
    const side: Point = leftward ? [rightOf(target), end[1]] : end;
    const path = roundedPath([[x, source.y + FLOW_SIZES[source.size].offset], [x, end[1]], side]);
    return {
      path,
      middle: [x + (leftward ? -12 : 12), end[1]],
      end: side,
      leftward,
      spill: null,
      gap: 0,
      aside: asideOf(x),
    };
  }
  if (target.x === source.x) {
    const y = source.y + Math.min(source.height - 8, 44);
    const x = source.x - Math.min(52, 18 + (end[1] - y) / 8);
    const path = `M${source.x} ${y}C${x} ${y} ${x} ${end[1]} ${end[0]} ${end[1]}`;
    return { path, middle: [x, (y + end[1]) / 2], end, spill: null, gap: 0, aside: asideOf(x) };
  }
  let [x, y] = [rightOf(source), flowY(source)];
  let path = `M${x} ${y}`;
  const curveTo = (toX: number, toY: number): string => `C${(x + toX) / 2} ${y} ${(x + toX) / 2} ${toY} ${toX} ${toY}`;
  for (const lane of lanes) {
    path += `${curveTo(lane.x, middleOf(lane))}H${rightOf(lane)}`;
    [x, y] = [rightOf(lane), middleOf(lane)];
  }
  const middle: Point = [(x + end[0]) / 2, (y + end[1]) / 2];
  const spill: Point | null = y === end[1] && target.size !== 'line' ? [x, y] : null;
  return { path: path + curveTo(...end), middle, end, spill, gap: end[0] - x };
}

export interface WirePath {
  points: Point[];
  /** The left end of its label, or else the right, in the middle of the text's height, and the room for it. */
  label: { at: Point; width: number; endsThere?: boolean } | null;
}

const laneOf = ({ appsBottom, pending }: Layout, share: number): number =>
  appsBottom + share * (pending.y - appsBottom);

/** From a card's gauge down to the lane below the apps. It goes round the cards that lie between. */
function descent(layout: Layout, card: Box, x: number, gutter: number, lane: number): Point[] {
  const isBlocked = layout.cards.some((other) => other.y > card.y && other.x < x && x < rightOf(other));
  const points = (...all: Point[]): Point[] => all;
  if (!isBlocked) return points([x, bottomOf(card)], [x, lane]);
  const [side, y] = [rightOf(card), bottomOf(card) - 2 * gutter];
  return points([side, y], [side + gutter, y], [side + gutter, lane]);
}

const lastX = (points: Point[]): number => points.at(-1)?.[0] ?? 0;

/** From the pods in the pools up to the gauge. `card` has the height that it is drawn with. */
export function readingPath(layout: Layout, card: Box): WirePath | null {
  const { pending, pools, phone } = layout;
  if (phone) return null;
  const left = Math.min(64, Math.max(12, pending.x - 200));
  const x = card.x + 18;
  const isClear = x < pending.x - 20;
  const down = descent(layout, card, x, 12, isClear ? middleOf(pending) + 8 : laneOf(layout, 0.45));
  const lane = down.at(-1)?.[1] ?? 0;
  const width = (isClear ? lastX(down) : pending.x) - left - 14;
  // Beside a short stretch, the label goes below the wire.
  const label =
    width < 150
      ? { at: [left + 8, middleOf(pending) + 20] as const, width: pending.x - left - 12 }
      : { at: [left + 10, middleOf(pending) - 4] as const, width };
  return { points: [[left, pools.y + ZONE_HEADING_HEIGHT], [left, lane], ...down.toReversed()], label };
}

/** From the gauge to Pending, through which every new pod passes. */
export function addingPath(layout: Layout, card: Box, isPendingEmpty: boolean): WirePath {
  const { pending } = layout;
  const [from, to] = [Math.max(card.x + 56, pending.x + 24), Math.min(rightOf(card) - 24, rightOf(pending) - 24)];
  const x = from <= to ? Math.min(to, Math.max(from, pending.x + 56)) : card.x < pending.x ? to : card.x + 56;
  const lane = laneOf(layout, 0.65);
  const down = descent(layout, card, x, 6, lane);
  const endX = Math.min(rightOf(pending) - 24, Math.max(pending.x + 24, lastX(down)));
  const right = Math.max(endX, lastX(down));
  const endsThere = right > layout.width - 155;
  const at = [endsThere ? endX - 8 : right + 8, laneOf(layout, 0.5)] as const;
  const y = isPendingEmpty ? middleOf(pending) - EMPTY_PENDING_HEIGHT / 2 : pending.y;
  return { points: [...down, [endX, lane], [endX, y]], label: { at, width: 200, endsThere } };
}

/** From the gauge past Pending to the pods in the pools. */
export function podsPath(layout: Layout, card: Box): WirePath {
  const { pending, pools, phone } = layout;
  const x = pending.x - (phone ? 8 : 11);
  const lane = laneOf(layout, 0.65);
  const down = descent(layout, card, Math.min(rightOf(card) - 24, Math.max(card.x + 28, x)), 6, lane);
  if (phone)
    return { points: [...down, [x, lane], [x, pools.y]], label: { at: [x + 12, lane], width: pending.width - 24 } };
  // It ends on the pools' own headings, clear of the zones', and runs above the CA's wire.
  const [y, endX] = [(bottomOf(pending) + pools.y) / 2 - 6, Math.min(x, 110)];
  const points: Point[] = [...down, [x, lane], [x, y], [endX, y], [endX, pools.y + ZONE_HEADING_HEIGHT]];
  const right = Math.max(x, lastX(down));
  const endsThere = right > layout.width - 155;
  const at = [endsThere ? Math.min(x, lastX(down)) - 8 : right + 8, laneOf(layout, 0.5)] as const;
  return { points, label: { at, width: 200, endsThere } };
}

/** A node this near the top of the pools is in their first row. */
const FIRST_ROW = 48;

/** From the CA to a node, or to the pools' top if that is not drawn. */
export function nodesPath({ pools, pending, nap, phone }: Layout, gauge: Box, goal: Box | null): WirePath {
  const lane = (bottomOf(pending) + pools.y) / 2;
  const centre = gauge.x + (phone ? 36 : gauge.width / 2);
  const start = (x: number): Point => [x, bottomOf(gauge)];
  const width = phone && nap ? nap.x - centre - 20 : 200;
  const labelled = (x: number, points: Point[]): WirePath => ({ points, label: { at: [x + 8, lane], width } });
  if (!goal || phone) return labelled(centre, [start(centre), [centre, pools.y + (phone ? 0 : ZONE_HEADING_HEIGHT)]]);
  const isInFirstRow = goal.y - pools.y < FIRST_ROW;
  const inset = Math.min(24, goal.width / 2);
  const x = isInFirstRow ? Math.min(rightOf(goal) - inset, Math.max(goal.x + inset, centre)) : goal.x - 3;
  const ending: Point[] = isInFirstRow
    ? [[x, goal.y]]
    : [
        [x, middleOf(goal)],
        [goal.x + 7, middleOf(goal)],
      ];
  if (x > gauge.x + 12 && x < rightOf(gauge) - 12) return labelled(x, [start(x), ...ending]);
  return labelled(Math.max(centre, x), [start(centre), [centre, lane], [x, lane], ...ending]);
}

/** From NAP round the right of the pools to the one that it creates. */
export function poolPath({ pools }: Layout, gauge: Box, pool: Box): WirePath {
  const [x, y] = [rightOf(pools) + 10, pool.y + Math.min(24, pool.height / 2)];
  const points: Point[] = [
    [rightOf(gauge), middleOf(gauge)],
    [x, middleOf(gauge)],
    [x, y],
    [rightOf(pools) - 2, y],
  ];
  return { points, label: null };
}
