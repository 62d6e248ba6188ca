import { fail } from './error';

const VALUE_FLAGS = [
  'containers',
  'cpu',
  'cpu-percent',
  'field-selector',
  'filename',
  'for',
  'grace-period',
  'label-columns',
  'limits',
  'max',
  'memory',
  'min',
  'name',
  'namespace',
  'output',
  'patch',
  'replicas',
  'requests',
  'selector',
  'sort-by',
  'type',
  'types',
] as const;
const SWITCHES = [
  'all',
  'all-namespaces',
  'delete-emptydir-data',
  'force',
  'help',
  'ignore-daemonsets',
  'ignore-not-found',
  'no-headers',
  'overwrite',
  'show-labels',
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
  ['l', 'selector'],
  ['L', 'label-columns'],
  ['n', 'namespace'],
  ['o', 'output'],
  ['p', 'patch'],
  ['w', 'watch'],
]);

export interface ParsedWords {
  args: string[];
  flags: Flags;
  /** Each flag as it was typed, with its long name if it is one that some command takes. */
  typed: { spelling: string; name: FlagName | undefined }[];
}

/** `--output=wide`, `-owide` and `-o=wide` carry their value; `-o` does not. */
function splitFlag(word: string): { spelling: string; name: string | undefined; inline: string | undefined } {
  if (!word.startsWith('--')) {
    const inline = word.length > 2 ? word.slice(2).replace(/^=/, '') : undefined;
    return { spelling: word.slice(0, 2), name: SHORTHANDS.get(word.charAt(1)), inline };
  }
  const [spelling = '', ...value] = word.split('=');
  return { spelling, name: spelling.slice(2), inline: value.length > 0 ? value.join('=') : undefined };
}

/** The flag that this word leaves waiting for its value, if any. */
export function flagAwaitingValue(word: string): ValueFlag | undefined {
  const { name, inline } = splitFlag(word);
  return word.startsWith('-') && inline === undefined ? VALUE_FLAGS.find((flag) => flag === name) : undefined;
}

export function parseWords(words: readonly string[]): ParsedWords {
  const parsed: ParsedWords = { args: [], flags: {}, typed: [] };
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? '';
    if (!word.startsWith('-') || word === '-') {
      parsed.args.push(word);
      continue;
    }
    const { spelling, name, inline } = splitFlag(word);
    const valued = VALUE_FLAGS.find((flag) => flag === name);
    const toggle = SWITCHES.find((flag) => flag === name);
    parsed.typed.push({ spelling, name: valued ?? toggle });
    if (valued)
      parsed.flags[valued] = inline ?? words[++index] ?? fail(`error: flag needs an argument: ${nameFlag(spelling)}`);
    if (!toggle) continue;
    if (inline !== undefined && inline !== 'true' && inline !== 'false')
      fail(invalidArgument(inline, spelling, 'ParseBool'));
    parsed.flags[toggle] = inline !== 'false';
  }
  return parsed;
}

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
