import { fail } from './error';

const VALUE_FLAGS = [
  'containers',
  'cpu',
  'cpu-percent',
  'dry-run',
  'env',
  'field-selector',
  'filename',
  'for',
  'grace-period',
  'image',
  'label-columns',
  'labels',
  'limits',
  'max',
  'memory',
  'min',
  'name',
  'namespace',
  'output',
  'patch',
  'port',
  'replicas',
  'requests',
  'restart',
  'revision',
  'selector',
  'sort-by',
  'to-revision',
  'type',
  'types',
] as const;
const SWITCHES = [
  'all',
  'all-namespaces',
  'command',
  'delete-emptydir-data',
  'force',
  'help',
  'ignore-daemonsets',
  'ignore-not-found',
  'no-headers',
  'overwrite',
  'rm',
  'show-labels',
  'stdin',
  'tty',
  'watch',
] as const;

export type ValueFlag = (typeof VALUE_FLAGS)[number];
export type Switch = (typeof SWITCHES)[number];
export type FlagName = ValueFlag | Switch;
export type Flags = Partial<Record<ValueFlag, string> & Record<Switch, boolean>>;

const SHORTHANDS = new Map<string, FlagName>([
  ['A', 'all-namespaces'],
  ['c', 'containers'],
  ['f', 'filename'],
  ['h', 'help'],
  ['i', 'stdin'],
  ['l', 'selector'],
  ['L', 'label-columns'],
  ['n', 'namespace'],
  ['o', 'output'],
  ['p', 'patch'],
  ['r', 'replicas'],
  ['t', 'tty'],
  ['w', 'watch'],
]);

/** Where one command reads a flag differently from the others. */
export interface Dialect {
  shorthands?: Partial<Record<string, FlagName>>;
  /** These take a value only after `=`. Without one they read as empty. */
  optionalValues?: readonly ValueFlag[];
}

export interface ParsedWords {
  args: string[];
  flags: Flags;
  /** Each flag as it was typed, with its long name if it is one that some command takes. */
  typed: { spelling: string; name: FlagName | undefined; value?: string }[];
  /** The words after `--`. */
  trailing: string[];
}

interface SplitFlag {
  spelling: string;
  name: string | undefined;
  inline: string | undefined;
}

/** `--output=wide`, `-owide` and `-o=wide` carry their value; `-o` does not. */
function splitFlag(word: string, { shorthands, optionalValues = [] }: Dialect): SplitFlag {
  if (!word.startsWith('--')) {
    const inline = word.length > 2 ? word.slice(2).replace(/^=/, '') : undefined;
    const letter = word.charAt(1);
    return { spelling: word.slice(0, 2), name: shorthands?.[letter] ?? SHORTHANDS.get(letter), inline };
  }
  const [spelling = '', ...value] = word.split('=');
  const name = spelling.slice(2);
  const absent = name === 'dry-run' || optionalValues.some((flag) => flag === name) ? '' : undefined;
  return { spelling, name, inline: value.length > 0 ? value.join('=') : absent };
}

/** The flag that this word leaves waiting for its value, if any. */
export function flagAwaitingValue(word: string, dialect: Dialect = {}): ValueFlag | undefined {
  const { name, inline } = splitFlag(word, dialect);
  return word.startsWith('-') && inline === undefined ? VALUE_FLAGS.find((flag) => flag === name) : undefined;
}

/** The words that are neither flags nor their values. Enough to find the command, which decides how to read the rest. */
export const plainWords = (words: readonly string[]): string[] =>
  words.filter((word, index) => !word.startsWith('-') && !flagAwaitingValue(words[index - 1] ?? ''));

export function parseWords(words: readonly string[], dialect: Dialect = {}): ParsedWords {
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const parsed: ParsedWords = { args: [], flags: {}, typed: [], trailing: words.slice(end + 1) };
  const own = words.slice(0, end).flatMap((word) => (word === '-it' || word === '-ti' ? ['-i', '-t'] : word));
  for (let index = 0; index < own.length; index++) {
    const word = own[index] ?? '';
    if (!word.startsWith('-') || word === '-') {
      parsed.args.push(word);
      continue;
    }
    const { spelling, name, inline } = splitFlag(word, dialect);
    const valued = VALUE_FLAGS.find((flag) => flag === name);
    const toggle = SWITCHES.find((flag) => flag === name);
    if (valued)
      parsed.flags[valued] = inline ?? own[++index] ?? fail(`error: flag needs an argument: ${nameFlag(spelling)}`);
    parsed.typed.push({ spelling, name: valued ?? toggle, value: valued && parsed.flags[valued] });
    if (!toggle) continue;
    if (inline !== undefined && inline !== 'true' && inline !== 'false')
      fail(invalidArgument(inline, spelling, 'ParseBool'));
    parsed.flags[toggle] = inline !== 'false';
  }
  return parsed;
}

/** Every value of a flag that may be given several times. */
export const valuesOf = ({ typed }: Pick<ParsedWords, 'typed'>, flag: ValueFlag): string[] =>
  typed.flatMap(({ name, value }) => (name === flag && value !== undefined ? value : []));

/** `--output`, or `'o' in -o`. */
export const nameFlag = (spelling: string): string =>
  spelling.startsWith('--') ? spelling : `'${spelling.slice(1)}' in ${spelling}`;

const invalidArgument = (value: string, spelling: string, parser: string): string =>
  `error: invalid argument "${value}" for "${spelling}" flag: strconv.${parser}: parsing "${value}": invalid syntax`;

export function integerFlag(flags: Flags, name: ValueFlag): number | undefined {
  const value = flags[name];
  if (value === undefined) return undefined;
  return /^-?\d{1,10}$/.test(value) ? Number(value) : fail(invalidArgument(value, `--${name}`, 'ParseInt'));
}

/** The long spellings of a command's flags, with the one that every command takes. */
export const flagsOf = (own: readonly FlagName[]): string[] => [...own, 'namespace'].map((name) => `--${name}`);
