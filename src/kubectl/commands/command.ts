import type { World } from '../../engine/cluster/world';
import type { Change } from '../../scenario/actions';
import type { Catalog } from '../../text/catalog';
import { fail } from '../error';
import type { Dialect, FlagName, ParsedWords } from '../flags';
import type { Item, Resource } from '../resources/resource';

/** One use of a command. */
export interface Call extends ParsedWords {
  world: World;
  t: Catalog;
  command: Command;
  /** The arguments after the command's name. */
  args: string[];
  dryRun: 'client' | 'server' | null;
  /** The body of a here-document. */
  input: string | null;
}

export type Subject = Pick<Item, 'resource' | 'name' | 'namespace'>;

/** The flags of every command that changes objects. */
export const WRITING = ['dry-run', 'output'] as const;

/** A piece of output, with the change that it reports, if any. */
export interface Reply {
  text: string;
  changes?: Change[];
  /** The object that it reports on, which `-o` prints instead. */
  subject?: Subject;
  /** The object as kubectl would send it, for `--dry-run=client`. */
  generated?: object;
}

export interface Command extends Dialect {
  name: keyof Catalog['kubectl']['help']['commands'];
  alias?: string;
  /** What follows the name. */
  usage: string;
  /** In addition to `--namespace` and `--help`. */
  flags: readonly FlagName[];
  /** The types that it works on, if not all. */
  types?: readonly Resource[];
  /** Its arguments are node names, with no type before them. */
  takesNodes?: boolean;
  /** Its argument is a new name, and the words after `--` are its container's. */
  creates?: boolean;
  /** Reads the world and never changes it. */
  run(call: Call): Reply[];
}

export const usageOf = ({ name, usage }: Command): string => `kubectl ${name} ${usage}`;

/** `complaint` is kubectl's own message, where it applies. */
export function failUsage({ t, command }: Call, complaint?: string): never {
  const usage = usageOf(command);
  return fail(complaint ? `error: ${complaint}\n${t.kubectl.help.usage} ${usage}` : t.kubectl.errors.usage(usage));
}
