import type { World } from '../engine/cluster/world';
import { namespaceOf } from '../kube/manifests';
import { DEFAULT_NAMESPACE } from '../kube/well-known';
import type { Command } from './commands/command';
import { COMMANDS, findCommand, withoutProgram } from './commands/index';
import { OUTPUT_FORMATS } from './commands/read';
import { KubectlError } from './error';
import { flagAwaitingValue, flagsOf, parseWords } from './flags';
import { RESOURCES, resourcesNamed, usualName } from './kinds';
import type { Completion } from './result';

const MOST_CANDIDATES = 40;

function objectNames(world: World, type: string, namespace: string): string[] {
  const items = resourcesNamed(type).flatMap((resource) => resource.list(world));
  return items.filter((item) => (item.namespace ?? namespace) === namespace).map(({ name }) => name);
}

function argumentChoices(world: World, command: Command, rest: string[], word: string, namespace: string): string[] {
  if (command.takesNodes) return objectNames(world, 'nodes', namespace);
  const [type = '', name] = word.split('/');
  if (name !== undefined) return objectNames(world, type, namespace).map((each) => `${type}/${each}`);
  if (rest[0] !== undefined) return objectNames(world, rest[0], namespace).filter((each) => !rest.includes(each));
  return command.usage.includes('NAME') && command.name !== 'events' ? (command.types ?? RESOURCES).map(usualName) : [];
}

function choicesAfter(world: World, words: string[], word: string): string[] {
  const awaited = flagAwaitingValue(words.at(-1) ?? '');
  if (awaited === 'namespace') return [...world.workloads.values()].map(({ manifest }) => namespaceOf(manifest));
  if (awaited) return awaited === 'output' ? OUTPUT_FORMATS : [];
  const parsed = parseWords(words);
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
    if (matches.length === 1) return { line: `${start}${matches[0]} `, candidates: [] };
    return { line: start + (commonPrefix(matches) || word), candidates: matches.slice(0, MOST_CANDIDATES) };
  } catch (error) {
    if (error instanceof KubectlError) return { line, candidates: [] };
    throw error;
  }
}
