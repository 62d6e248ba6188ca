/** An estimate in pixels, from the width of a Latin letter. Measuring would force a layout on every update. */
export const textWidthOf = (text: string, letterWidth: number): number =>
  letterWidth * text.replaceAll(/[^ -ÿ]/g, '..').length;
