// Word processors, wikis and chat programs change quotes and spaces, which YAML then reads as part of the text.

const NO_BREAK_SPACE = /[\u00A0\u2007\u202F]/g;
const CURLY_QUOTE = /[“”„‘’]/;
/** A full-width or otherwise odd space in the indentation or after a key, or a full-width colon. */
const WIDE_CHARACTER = /^[ -]*(?:[\w./-]+(?:：|:[\u3000\u2000-\u200A])|[\u3000\u2000-\u200A]+ *(?:- |[\w./-]+:))/m;

/** A whole key or value in quotes. One in straight quotes matches first, so that what it holds is left alone. */
function quotedScalar(content: string): RegExp {
  const end = String.raw`(?=[ \t]*(?:$|[,\]}:#]))`;
  const straight = String.raw`(?:"(?:[^"\\\n]|\\.){0,2000}"|'[^'\n]{0,2000}')`;
  const curly = String.raw`["“”„]([^"“”${content}]{0,2000})["“”]|['‘’]([^'‘’${content}]{0,2000})['‘’]`;
  return new RegExp(
    String.raw`(?=["'“”„‘’])(?<=(?:^|[:,[{-])[ \t]{0,200})(?:${straight}${end}|(?:${curly})${end})`,
    'gm',
  );
}

const QUOTED_TEXT = quotedScalar(String.raw`\n`);
const QUOTED_WORD = quotedScalar(String.raw`\s\u0080-\uFFFF`);

export const withPlainSpaces = (text: string): string => text.replace(NO_BREAK_SPACE, ' ');

/** With `hasProse`, as in a Scenario's description, only quotes around a single word are taken to be YAML's. */
export function withStraightQuotes(source: string, hasProse: boolean): string {
  if (!CURLY_QUOTE.test(source)) return source;
  return source.replace(hasProse ? QUOTED_WORD : QUOTED_TEXT, (whole, double?: string, single?: string) =>
    double === undefined ? (single === undefined ? whole : `'${single}'`) : `"${double}"`,
  );
}

/** -1 if there is none. Its width is unknown, so it cannot be replaced. */
export const offsetOfWideCharacter = (source: string): number =>
  /[：\u3000\u2000-\u200A]/.test(source) ? source.search(WIDE_CHARACTER) : -1;

/** -1 if there is none. Both texts have the same length. */
export function offsetOfChange(before: string, after: string): number {
  if (before === after) return -1;
  let offset = 0;
  while (before[offset] === after[offset]) offset++;
  return offset;
}
