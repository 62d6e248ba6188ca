const USUAL_ROW_HEIGHT = 60;
const SHORTEST_ROW_HEIGHT = 49;

export interface Scroll {
  top: number;
  /** The measured heights of rows that have been scrolled past, by id. */
  heights: ReadonlyMap<number, number>;
}

interface RowWindow {
  first: number;
  count: number;
  /** The room for the rows that are not drawn, in pixels. */
  above: number;
  below: number;
}

/**
 * The rows that fill a view `height` tall, and `spare` more at each end for the Tab key. They lie in normal flow,
 * so new rows at the top need no measuring.
 */
export function rowWindow(rows: readonly { id: number }[], scroll: Scroll, height: number, spare: number): RowWindow {
  const heightAt = (index: number): number => scroll.heights.get(rows[index]?.id ?? -1) ?? USUAL_ROW_HEIGHT;
  let [first, above] = [0, 0];
  while (first < rows.length - 1 && above + heightAt(first) <= scroll.top) above += heightAt(first++);
  const end = Math.min(rows.length, first + Math.ceil(height / SHORTEST_ROW_HEIGHT) + spare);
  for (let step = 0; step < spare && first > 0; step++) above -= heightAt(--first);
  return { first, count: end - first, above, below: (rows.length - end) * USUAL_ROW_HEIGHT };
}
