import type { Catalog } from '../text/catalog';
import { fail } from './error';

// The subset of POSIX shell syntax used around one kubectl command: quotes, continued lines and a here-document.

export interface ShellCommand {
  words: string[];
  /** The body of its here-document. */
  input: string | null;
}

/** Quoted text is matched too, so that a `<<` inside it is passed over. */
const HEREDOC = /'[^']*'|"(?:[^"\\]|\\.)*"|\\.|<<-?[ \t]*(['"]?)(\w+)\1/g;
const PIPED_FROM_CAT = /^\s*cat\s*\|/;
const OPERATORS = '|&;<>`';

function findHeredoc(text: string): RegExpExecArray | null {
  for (const match of text.matchAll(HEREDOC)) if (match[2] !== undefined) return match;
  return null;
}

function takeHeredoc(text: string): { command: string; input: string | null; rest: string; isOpen: boolean } {
  const match = findHeredoc(text);
  if (!match) return { command: text, input: null, rest: '', isOpen: false };
  const [afterMarker = '', ...lines] = text.slice(match.index + match[0].length).split('\n');
  const end = lines.findIndex((line) => line.trim() === match[2]);
  return {
    command: `${text.slice(0, match.index)} ${afterMarker}`.replace(PIPED_FROM_CAT, ''),
    input: (end < 0 ? lines : lines.slice(0, end)).join('\n'),
    rest: end < 0 ? '' : lines.slice(end + 1).join('\n'),
    isOpen: end < 0,
  };
}

/** True while a shell would prompt for another line. */
export const needsMoreLines = (text: string): boolean => takeHeredoc(text).isOpen || text.endsWith('\\');

/** The text between the quote at `start` and its partner, and the position after that. */
function readQuoted(text: string, start: number, t: Catalog): [string, number] {
  const mark = text.charAt(start);
  let quoted = '';
  for (let index = start + 1; index < text.length; index++) {
    if (text[index] === mark) return [quoted, index + 1];
    if (mark === '"' && text[index] === '\\' && '"\\$`'.includes(text.charAt(index + 1))) index++;
    quoted += text.charAt(index);
  }
  return fail(t.kubectl.errors.openQuote(mark));
}

function splitWords(text: string, t: Catalog): string[] {
  const words: string[] = [];
  let word: string | null = null;
  for (let index = 0; index < text.length;) {
    const char = text.charAt(index);
    if (char === '\n') fail(t.kubectl.errors.oneAtATime);
    if (OPERATORS.includes(char)) fail(t.kubectl.errors.noShell(char));
    if (char === '#' && word === null) break;
    if (/\s/.test(char)) {
      if (word !== null) words.push(word);
      word = null;
      index++;
    } else if (char === '"' || char === "'") {
      const [quoted, next] = readQuoted(text, index, t);
      word = (word ?? '') + quoted;
      index = next;
    } else {
      if (char === '\\') index++;
      // A Japanese keyboard types at full width. Quoted text stays as it was typed.
      word = (word ?? '') + text.charAt(index++).normalize('NFKC');
    }
  }
  return word === null ? words : [...words, word];
}

export function parseShell(text: string, t: Catalog): ShellCommand {
  const { command, input, rest } = takeHeredoc(text.replace(/\r\n?/g, '\n'));
  if (rest.trim() !== '') fail(t.kubectl.errors.oneAtATime);
  // A prompt is often copied along with a command from documentation.
  const line = command.replaceAll('\\\n', '').trim().replace(/^\$ /, '');
  return { words: splitWords(line, t), input };
}
