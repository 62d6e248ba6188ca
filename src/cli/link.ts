import { decodeLink, encodeLink } from '../scenario/link';
import type { CommandCatalog } from '../text/command-catalog';
import { describeLinkFailure } from '../text/explain/input';
import { CommandError } from './errors';
import { readInput } from './inputs';
import { parseArguments, type Arguments } from './options';
import { DEFAULT_PORT, urlOf } from './serve';
import { print } from './terminal';
import { TRAFFIC_OPTIONS } from './traffic-options';
import { USAGE_OPTIONS } from './usage-options';

export function readBase(options: Arguments['options'], t: CommandCatalog): URL {
  const base = options.get('base')?.at(-1) ?? urlOf(DEFAULT_PORT);
  if (!/^(https?|file):\/\//i.test(base) || !URL.canParse(base)) throw new CommandError(t.input.cli.badBase(base));
  return new URL(base);
}

export async function linkCommand(args: string[], t: CommandCatalog): Promise<void> {
  const { operands, options } = parseArguments(
    args,
    { base: 'string', strict: 'boolean', ...TRAFFIC_OPTIONS, ...USAGE_OPTIONS },
    t,
  );
  const url = readBase(options, t);
  url.hash = encodeLink(await readInput({ operands, options }, t));
  const opened = decodeLink(url.hash);
  if (!opened.ok) throw new CommandError(describeLinkFailure(opened.reason, t));
  print(url.href);
}
