import { readFileSync } from 'node:fs';

/** A doc comment, and the field or quoted list item that it stands before. */
const COMMENTED = /\/\*\*((?:(?!\*\/)[^])*)\*\/\s+'?([\w-]+)/g;

/**
 * Gives the meaning of each entry of a schema or table from its doc comment, which costs the page no bytes. The
 * declarations are in one file under `src`, and each ends at an empty line.
 */
export function meaningsIn(file: string, ...declarations: string[]): (name: string) => string {
  const blocks = readFileSync(`src/${file}`, 'utf8')
    .split('\n\n')
    .filter((block) => declarations.some((name) => block.includes(`const ${name} =`)));
  const comments = [...blocks.join('\n').matchAll(COMMENTED)];
  return (name) => {
    const [, comment] = comments.find(([, , entry]) => entry === name) ?? [];
    if (!comment) throw new Error(`${name} in src/${file} needs a doc comment, for the reference`);
    return comment.replace(/\n *\*?/g, '').trim();
  };
}
