import { existsSync } from 'node:fs';
import { isWorkload } from '../kube/manifests';
import { isUsageQuestion } from '../scenario/cluster-import/usage-choices';
import { decodeLink, hasLink } from '../scenario/link';
import { assumesLoad, readScenario, type ImportNote } from '../scenario/read';
import type { Scenario } from '../scenario/scenario';
import { writeScenario } from '../scenario/write';
import type { CommandCatalog } from '../text/command-catalog';
import { describeLinkFailure, describeNote } from '../text/explain/input';
import { CommandError, EXIT } from './errors';
import { readFiles } from './files';
import { isMisspelling } from './misspelt-names';
import type { Arguments } from './options';
import { printError } from './terminal';
import { flagFor, trafficChoicesOf } from './traffic-options';
import { usageChoicesOf } from './usage-options';

const LINK_NAME = 'link';

export interface Input {
  scenario: Scenario;
  /** The moment that a link was showing; 0 for files. */
  time: number;
  /** What a link's run was imported as, if that is not its own start. */
  origin?: Scenario | null;
  notes: ImportNote[];
}

function openLink(link: string, t: CommandCatalog): Omit<Input, 'notes'> {
  if (!hasLink(link)) throw new CommandError(t.input.cli.notALink);
  const result = decodeLink(link);
  if (!result.ok) throw new CommandError(describeLinkFailure(result.reason, t));
  if (result.engineDiffers) printError(t.input.engineDiffers);
  return result;
}

const isLink = (operand: string): boolean => (hasLink(operand) || /^https?:/.test(operand)) && !existsSync(operand);

const UNPARSED: readonly ImportNote['code'][] = ['syntax', 'helm-template', 'not-an-object', 'usage-bad-row'];

/** The rest still runs. Text that did not parse may be what gives the load, so a run on assumed load then fails. */
function reportRefusals(notes: ImportNote[], t: CommandCatalog): void {
  const refused = notes.filter(({ severity }) => severity === 'refused');
  if (refused.length === 0) return;
  const fails = refused.some(({ code }) => UNPARSED.includes(code)) && notes.some(assumesLoad);
  printError(fails ? t.input.cli.partlyUnread : t.input.cli.withoutRefused);
  if (fails) process.exitCode = EXIT.cannotRun;
}

/** Reads files, directories, standard input and links, and reports the import on standard error, as far as `isShown`. */
export async function readInput(
  { operands, options }: Arguments,
  t: CommandCatalog,
  isShown: (note: ImportNote) => boolean = () => true,
): Promise<Input> {
  if (operands.length === 0) throw new CommandError(t.input.cli.needsFile);
  const links = operands.filter(isLink).map((link) => openLink(link, t));
  const paths = operands.filter((operand) => !isLink(operand));
  const files = [
    ...links.map(({ scenario }) => ({ name: LINK_NAME, text: writeScenario(scenario) })),
    ...(await readFiles(paths, t)),
  ];

  const choices = trafficChoicesOf(options, t);
  const { scenario, hasScenarioDocument, notes, traffic, unread } = readScenario(
    files,
    undefined,
    () => choices,
    usageChoicesOf(options),
  );
  printError(
    notes
      .filter(isShown)
      .map((note) => `${t.input.severities[note.severity]}: ${describeNote(note, t)}${flagFor(note)}`)
      .join('\n'),
  );
  if (unread?.length) throw new CommandError(t.input.cli.unreadFile);
  if (notes.some(isUsageQuestion)) throw new CommandError(t.data.cli.usageRefused);
  if (!scenario && traffic.length > 0) throw new CommandError(t.data.cli.trafficRefused);
  if (traffic.length === 0 && choices.pairings?.length) throw new CommandError(t.data.cli.noTraffic);
  if (!scenario || !(hasScenarioDocument || scenario.manifests.some(isWorkload))) {
    throw new CommandError(hasScenarioDocument ? t.input.cli.brokenScenario : t.input.cli.nothingToRun);
  }
  if (options.has('strict') && notes.some(({ severity }) => severity === 'refused'))
    throw new CommandError(t.input.cli.strictRefusal);
  if (options.has('strict') && notes.some(isMisspelling)) throw new CommandError(t.input.cli.strictMisspelling);
  reportRefusals(notes, t);
  return { scenario, time: links[0]?.time ?? 0, origin: operands.length === 1 ? links[0]?.origin : null, notes };
}
