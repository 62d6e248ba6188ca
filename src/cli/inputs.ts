import { createReadStream, existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../scenario/import/decode-text';
import type { InputFile } from '../scenario/import/documents';
import { LIMITS } from '../scenario/limits';
import { decodeLink, hasLink } from '../scenario/link';
import { readScenario } from '../scenario/read';
import type { Scenario } from '../scenario/scenario';
import { writeScenario } from '../scenario/write';
import { isWorkload } from '../kube/manifests';
import type { CommandCatalog } from '../text/command-catalog';
import { describeLinkFailure, describeNote } from '../text/explain/input';
import { CommandError, systemCodeOf } from './errors';
import type { Arguments } from './options';
import { printError } from './terminal';
import { flagFor, trafficChoicesOf } from './traffic-options';

const STANDARD_INPUT = '-';
const LINK_NAME = 'link';

export interface Input {
  scenario: Scenario;
  /** The moment that a link was showing; 0 for files. */
  time: number;
}

async function readFile(path: string, t: CommandCatalog): Promise<InputFile> {
  const name = path === STANDARD_INPUT ? 'stdin' : path;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (path === STANDARD_INPUT
      ? process.stdin
      : createReadStream(path)) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > LIMITS.fileBytes)
        throw new CommandError(`${name}: ${t.input.notes['over-limit']({ limit: 'fileBytes' })}`);
      chunks.push(chunk);
    }
  } catch (error) {
    const code = systemCodeOf(error);
    throw code ? new CommandError(t.input.cli.cannotRead(name, code)) : error;
  }
  return { name, text: decodeText(Buffer.concat(chunks)) };
}

/** As with `kubectl apply -f`, a directory stands for the manifests in it. */
function pathsOf(operand: string): string[] {
  if (!existsSync(operand) || !statSync(operand).isDirectory()) return [operand];
  const names = readdirSync(operand).filter((name) => /\.(ya?ml|json)$/i.test(name));
  return names.toSorted().map((name) => join(operand, name));
}

function openLink(link: string, t: CommandCatalog): Input {
  if (!hasLink(link)) throw new CommandError(t.input.cli.notALink);
  const result = decodeLink(link);
  if (!result.ok) throw new CommandError(describeLinkFailure(result.reason, t));
  if (result.engineDiffers) printError(t.input.engineDiffers);
  return result;
}

const isLink = (operand: string): boolean => (hasLink(operand) || /^https?:/.test(operand)) && !existsSync(operand);

/** Reads files, directories, standard input and links, and reports the import on standard error. */
export async function readInput({ operands, options }: Arguments, t: CommandCatalog): Promise<Input> {
  if (operands.length === 0) throw new CommandError(t.input.cli.needsFile);
  const links = operands.filter(isLink).map((link) => openLink(link, t));
  const files = links.map(({ scenario }) => ({ name: LINK_NAME, text: writeScenario(scenario) }));
  for (const path of operands.filter((operand) => !isLink(operand)).flatMap(pathsOf))
    files.push(await readFile(path, t));

  const choices = trafficChoicesOf(options, t);
  const { scenario, hasScenarioDocument, notes, traffic } = readScenario(files, undefined, () => choices);
  printError(
    notes.map((note) => `${t.input.severities[note.severity]}: ${describeNote(note, t)}${flagFor(note)}`).join('\n'),
  );
  if (!scenario && traffic.length > 0) throw new CommandError(t.data.cli.trafficRefused);
  if (traffic.length === 0 && choices.pairings?.length) throw new CommandError(t.data.cli.noTraffic);
  if (!scenario || !(hasScenarioDocument || scenario.manifests.some(isWorkload))) {
    throw new CommandError(hasScenarioDocument ? t.input.cli.brokenScenario : t.input.cli.nothingToRun);
  }
  if (options.has('strict') && notes.some(({ severity }) => severity === 'refused'))
    throw new CommandError(t.input.cli.strictRefusal);
  return { scenario, time: links[0]?.time ?? 0 };
}
