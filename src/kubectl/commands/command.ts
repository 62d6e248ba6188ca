import type { World } from '../../engine/cluster/world';
import type { Change } from '../../scenario/actions';
import type { Catalog } from '../../text/catalog';
import { fail } from '../error';
import type { FlagName, Flags } from '../flags';
import type { Resource } from '../resources/resource';

/** One use of a command. */
export interface Call {
  world: World;
  t: Catalog;
  command: Command;
  /** The arguments after the command's name. */
  args: string[];
  flags: Flags;
  /** The body of a here-document. */
  input: string | null;
}

/** A piece of output, with the change that it reports, if any. */
export interface Reply {
  text: string;
  changes?: Change[];
}

export interface Command {
  name: keyof Catalog['kubectl']['help']['commands'];
  /** What follows the name. */
  usage: string;
  /** In addition to `--namespace` and `--help`. */
  flags: readonly FlagName[];
  /** The types that it works on, if not all. */
  types?: readonly Resource[];
  /** Its arguments are node names, with no type before them. */
  takesNodes?: boolean;
  /** Reads the world and never changes it. */
  run(call: Call): Reply[];
}

export const usageOf = ({ name, usage }: Command): string => `kubectl ${name} ${usage}`;

/** `complaint` is kubectl's own message, where it applies. */
export function failUsage({ t, command }: Call, complaint?: string): never {
  const usage = usageOf(command);
  return fail(complaint ? `error: ${complaint}\n${t.kubectl.help.usage} ${usage}` : t.kubectl.errors.usage(usage));
}
