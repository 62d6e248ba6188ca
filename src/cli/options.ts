import { parseArgs } from 'node:util';
import { nearestName } from '../kube/schema/nearest';
import type { CommandCatalog } from '../text/command-catalog';
import { CommandError } from './errors';

export type OptionTypes = Record<string, 'string' | 'boolean'>;

export interface Arguments {
  operands: string[];
  /** Every value given to each option. A switch has the empty string. */
  options: ReadonlyMap<string, string[]>;
}

export function parseArguments(args: string[], types: OptionTypes, t: CommandCatalog): Arguments {
  const config = Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }]));
  const { tokens, positionals } = parseArgs({ args, options: config, strict: false, tokens: true });
  const options = new Map<string, string[]>();
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { name, rawName, value } = token;
    if (!Object.hasOwn(types, name)) {
      const meant = nearestName(name, Object.keys(types));
      throw new CommandError(t.input.cli.unknownOption(rawName, meant && `--${meant}`));
    }
    if (types[name] === 'boolean' && value !== undefined) throw new CommandError(t.input.cli.takesNoValue(rawName));
    if (types[name] === 'string' && (!value || value.startsWith('--')))
      throw new CommandError(t.input.cli.needsValue(rawName));
    options.set(name, [...(options.get(name) ?? []), value ?? '']);
  }
  return { operands: positionals, options };
}
