import { clamp, mean, minBy, range as steps } from 'es-toolkit';
import { shareOf } from '../axes';
import { yOf, type Drawing } from '../plot/TimePlot';
import type { Note } from './note';

export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface PlacedNote extends Note {
  label: Box;
  /** The bracket or the tick. */
  mark: Box | null;
}

const TEXT_HEIGHT = 13;
const BRACKET_HEIGHT = 7;
const SPACING = 5;
/** A delay that is narrower says nothing until the chart is zoomed. */
const NARROWEST_DELAY = 5;
const THINNEST_GAP = 3;
/** The same words are not repeated within this many pixels. */
const REPEAT_PIXELS = 260;
const MOST_NOTES = 6;
/** A run of weeks has thousands. */
const MOST_TRIED = 40;
/** Covering a line counts as much as this many pixels of distance from the best place. */
const CROSSING_COSTS = { delay: 60, moment: 60, gap: 25 };

/** An upper estimate for 11 px text, which saves measuring it. Japanese characters are square. */
const widthOf = ({ text, shape }: Note): number =>
  (shape === 'moment' ? 5.8 : 6.3) * text.length + 5 * (text.match(/[\u3000-\uffff]/g)?.length ?? 0);

const overlap = (one: Box, other: Box, spacing = 0): boolean =>
  one.left < other.right + spacing &&
  other.left < one.right + spacing &&
  one.top < other.bottom &&
  other.top < one.bottom;

/** The box around each segment of each line. */
function segmentsOf(drawing: Drawing, x: (time: number) => number): Box[][] {
  return drawing.traces.map(({ points, stepped }) =>
    points.flatMap(({ time, value }, index) => {
      const next = points[index + 1];
      if (value === null || !next) return [];
      const [left, right, y, nextY] = [x(time), x(next.time), yOf(drawing, value), yOf(drawing, next.value ?? value)];
      const rise = {
        left: stepped ? right - 1 : left,
        right,
        top: Math.min(y, nextY) - 1,
        bottom: Math.max(y, nextY) + 1,
      };
      return stepped ? [{ left, right, top: y - 1, bottom: y + 1 }, rise] : rise;
    }),
  );
}

function candidatesFor(note: Note, from: number, to: number, { width, height }: Drawing): PlacedNote[] {
  const size = widthOf(note);
  const centred = clamp((from + to - size) / 2, 2, width - size - 2);
  const beside = [to + SPACING, from - SPACING - size];
  // A gap's label has no mark to tie it to its place, so it does not move sideways.
  const lefts = { moment: beside.toReversed(), delay: [centred, ...beside], gap: [centred] }[note.shape].filter(
    (left) => left >= 0 && left + size <= width,
  );
  const worded = { ...note };
  return lefts.flatMap((left) => {
    const isAbove = note.shape === 'delay' && left === centred;
    return steps(1, Math.max(2, height - TEXT_HEIGHT - (isAbove ? BRACKET_HEIGHT : 0)), 3).map((top) => {
      const label = { left, right: left + size, top, bottom: top + TEXT_HEIGHT };
      const markTop = isAbove ? label.bottom : top + 3;
      const mark = { left: from, right: to + 1, top: markTop, bottom: markTop + BRACKET_HEIGHT };
      return { ...worded, label, mark: note.shape === 'gap' ? null : mark };
    });
  });
}

const boxesOf = ({ label, mark }: PlacedNote): Box[] => (mark ? [label, mark] : [label]);

/** Gives each note, in order, a place clear of the earlier ones and if possible of the lines. The rest are left out. */
export function placeNotes(notes: Note[], drawing: Drawing): PlacedNote[] {
  const { range, width, height } = drawing;
  const x = (time: number): number => width * clamp(shareOf(range, time), 0, 1);
  const shown = notes.filter(
    ({ shape, from, to, between }) =>
      (!between || yOf(drawing, between[0]) - yOf(drawing, between[1]) >= THINNEST_GAP) &&
      to >= range[0] &&
      from <= range[1] &&
      (shape !== 'delay' || x(to) - x(from) >= NARROWEST_DELAY),
  );
  const lines = shown.length > 0 ? segmentsOf(drawing, x) : [];
  const placed: PlacedNote[] = [];
  let tried = 0;
  for (const note of shown) {
    const [from, to] = [x(note.from), x(note.to)];
    const isRepeat = (other: Note): boolean =>
      (note.kind !== undefined && other.kind === note.kind && other.from < note.to && note.from < other.to) ||
      (Math.abs(x(other.from) - from) < REPEAT_PIXELS && other.text === note.text);
    if (placed.some(isRepeat)) continue;
    if (placed.length === MOST_NOTES || tried++ === MOST_TRIED) break;
    const taken = placed.flatMap(boxesOf);
    const reach = widthOf(note) + SPACING;
    const near = lines.map((segments) =>
      segments.filter(({ left, right }) => right > from - reach && left < to + reach),
    );
    const bestY = note.between ? yOf(drawing, mean(note.between)) : height / 3;
    const costOf = (candidate: PlacedNote): number => {
      const { left, right, top, bottom } = candidate.label;
      const crossed = boxesOf(candidate).flatMap((box) =>
        near.filter((line) => line.some((each) => overlap(box, each))),
      );
      const aside = note.shape === 'moment' ? 0 : Math.min(30, Math.abs(left + right - from - to) / 2);
      return crossed.length * CROSSING_COSTS[note.shape] + Math.abs((top + bottom) / 2 - bestY) + aside;
    };
    const free = candidatesFor(note, from, to, drawing).filter((candidate) =>
      boxesOf(candidate).every((box) => !taken.some((other) => overlap(box, other, SPACING))),
    );
    const best = minBy(free, costOf);
    if (best) placed.push(best);
  }
  return placed;
}
