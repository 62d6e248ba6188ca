import type { World } from '../engine/cluster/world';
import { DEFAULT_NAMESPACE } from '../kube/well-known';
import type { Command } from './commands/command';
import { COMMANDS, findCommand, withoutProgram } from './commands/index';
import { OUTPUT_FORMATS } from './commands/output';
import { KubectlError } from './error';
import { flagAwaitingValue, flagsOf, parseWords, plainWords, type ValueFlag } from './flags';
import { RESOURCES, resourcesNamed, usualName } from './kinds';
import type { Completion } from './result';

const MOST_CANDIDATES = 40;

const VALUES: Partial<Record<ValueFlag, string[]>> = {
  output: OUTPUT_FORMATS,
  'dry-run': ['client', 'server', 'none'],
  restart: ['Always', 'OnFailure', 'Never'],
};

function objectNames(world: World, type: string, namespace: string): string[] {
  const items = resourcesNamed(type).flatMap((resource) => resource.list(world));
  return items.filter((item) => (item.namespace ?? namespace) === namespace).map(({ name }) => name);
}

function argumentChoices(world: World, command: Command, rest: string[], word: string, namespace: string): string[] {
  if (command.creates) return [];
  if (command.takesNodes) return objectNames(world, 'nodes', namespace);
  const [type = '', name] = word.split('/');
  if (name !== undefined) return objectNames(world, type, namespace).map((each) => `${type}/${each}`);
  if (rest[0] !== undefined) return objectNames(world, rest[0], namespace).filter((each) => !rest.includes(each));
  return command.usage.includes('NAME') && command.name !== 'events' ? (command.types ?? RESOURCES).map(usualName) : [];
}

function choicesAfter(world: World, words: string[], word: string): string[] {
  const dialect = findCommand(withoutProgram(plainWords(words)))?.command;
  const awaited = flagAwaitingValue(words.at(-1) ?? '', dialect);
  if (awaited === 'namespace') return objectNames(world, 'namespaces', '');
  if (awaited) return VALUES[awaited] ?? [];
  const flag = /^--([\w-]+)=/.exec(word)?.[1];
  const values = Object.entries(VALUES).find(([name]) => name === flag)?.[1];
  if (values) return values.map((value) => `--${flag}=${value}`);
  const parsed = parseWords(words, dialect);
  const args = withoutProgram(parsed.args);
  const found = findCommand(args);
  if (!found) {
    const names = COMMANDS.map(({ name }) => name.split(' ')).filter((name) =>
      args.every((arg, index) => name[index] === arg),
    );
    return [
      ...(words.length === 0 && word !== '' ? ['kubectl'] : []),
      ...names.flatMap((name) => name[args.length] ?? []),
    ];
  }
  if (word.startsWith('-')) return flagsOf(found.command.flags);
  return argumentChoices(world, found.command, found.rest, word, parsed.flags.namespace ?? DEFAULT_NAMESPACE);
}

/** The common prefix of a sorted list. */
function commonPrefix(sorted: readonly string[]): string {
  const [first = '', last = ''] = [sorted[0], sorted.at(-1)];
  let length = 0;
  while (length < first.length && first[length] === last[length]) length++;
  return first.slice(0, length);
}

/** Completes the last word of the line: a command, a flag, a type, a namespace or an object's name. */
export function completeKubectl(world: World, line: string): Completion {
  const typed = line.trimStart().split(/\s+/);
  const word = typed.pop() ?? '';
  const start = line.slice(0, line.length - word.length);
  try {
    const matches = [...new Set(choicesAfter(world, typed, word))].filter((choice) => choice.startsWith(word)).sort();
    const [only] = matches;
    if (only && matches.length === 1)
      return { line: `${start}${only}${only.endsWith('=') ? '' : ' '}`, candidates: [] };
    return { line: start + (commonPrefix(matches) || word), candidates: matches.slice(0, MOST_CANDIDATES) };
  } catch (error) {
    if (error instanceof KubectlError) return { line, candidates: [] };
    throw error;
  }
}
