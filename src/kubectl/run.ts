import type { World } from '../engine/cluster/world';
import { nearestName } from '../kube/schema/nearest';
import type { Catalog } from '../text/catalog';
import { usageOf, type Command, type Reply } from './commands/command';
import { COMMANDS, findCommand, withoutProgram } from './commands/index';
import { dryRunOf, runWriting } from './commands/dry-run';
import { fail, KubectlError } from './error';
import { flagsOf, nameFlag, parseWords, plainWords, type ParsedWords } from './flags';
import { formatDescription, indent } from './printers';
import type { KubectlResult } from './result';
import { parseShell } from './shell';

function listCommands({ kubectl: { help } }: Catalog): string {
  const lines = indent(COMMANDS.map(({ name }) => `${name}\t${help.commands[name]}`));
  return formatDescription([help.intro, '', ...lines, '', help.more]);
}

function describeCommand(command: Command, { kubectl: { help } }: Catalog): string {
  const flags = indent(flagsOf(command.flags));
  return [help.commands[command.name], '', help.usage, `  ${usageOf(command)}`, '', help.flags, ...flags].join('\n');
}

function refuseCommand(args: readonly string[], t: Catalog): never {
  const names = COMMANDS.map(({ name }) => name);
  if (args[0] === 'create' && (args[1] === 'ns' || args[1] === 'namespace')) fail(t.kubectl.errors.namespaces);
  const hasSubcommands = names.some((name) => name.startsWith(`${args[0]} `));
  const typed = args.slice(0, hasSubcommands ? 2 : 1).join(' ');
  return fail(`${t.kubectl.errors.unsupported(typed, nearestName(typed, names))}\n\n${listCommands(t)}`);
}

function checkFlags(command: Command, { typed, flags }: ParsedWords, t: Catalog): void {
  if (flags.watch) fail(t.kubectl.errors.watch);
  const stranger = typed.find(({ name }) => !name || (name !== 'namespace' && !command.flags.includes(name)));
  if (!stranger) return;
  const { spelling } = stranger;
  const hint = t.kubectl.errors.flagsTaken(command.name, flagsOf(command.flags));
  fail(`error: unknown ${spelling.startsWith('--') ? '' : 'shorthand '}flag: ${nameFlag(spelling)}\n${hint}`);
}

function dispatch(world: World, line: string, t: Catalog): Reply[] {
  const { words, input } = parseShell(line, t);
  const parsed = parseWords(words, findCommand(withoutProgram(plainWords(words)))?.command);
  const typed = withoutProgram(parsed.args);
  const wantsHelp = typed[0] === 'help';
  const args = typed.slice(wantsHelp ? 1 : 0);
  if (args.length === 0) return [{ text: listCommands(t) }];
  const { command, rest } = findCommand(args) ?? refuseCommand(args, t);
  if (wantsHelp || parsed.flags.help) return [{ text: describeCommand(command, t) }];
  checkFlags(command, parsed, t);
  const call = { ...parsed, world, t, command, input, dryRun: dryRunOf(parsed.flags) };
  const own = { ...call, args: command.creates ? rest : [...rest, ...parsed.trailing] };
  return command.flags.includes('dry-run') ? runWriting(own) : command.run(own);
}

/** Answers one command line. The world stays as it is: the caller applies the changes, of which a failure has none. */
export function runKubectl(world: World, line: string, t: Catalog): KubectlResult {
  try {
    const replies = dispatch(world, line, t);
    const output = replies
      .map(({ text }) => text)
      .filter(Boolean)
      .join('\n')
      .replace(/\n+$/, '');
    return { output, failed: false, changes: replies.flatMap(({ changes = [] }) => changes) };
  } catch (error) {
    if (error instanceof KubectlError) return { output: error.message, failed: true, changes: [] };
    throw error;
  }
}
