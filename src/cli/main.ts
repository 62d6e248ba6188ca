import { version } from '../../package.json';
import { commandText as t } from '../text/command-catalog';
import { CommandError, EXIT, systemCodeOf } from './errors';
import { linkCommand } from './link';
import { runCommand } from './run';
import { serveCommand } from './serve';
import { print, printError } from './terminal';
import { tuneCommand } from './tune';

async function main(args: string[]): Promise<void> {
  const [command, ...rest] = args;
  if (command === 'tune') return tuneCommand(rest, t);
  if (command === 'help' || args.includes('--help') || args.includes('-h')) return print(t.input.cli.help);
  if (args.includes('--version') || args.includes('-v')) return print(version);
  if (command === 'run') return runCommand(rest, t);
  if (command === 'link') return linkCommand(rest, t);
  return serveCommand(args, t);
}

// A reader such as `head` may stop early, which is no failure.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (systemCodeOf(error) !== 'EPIPE') throw error;
  });
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  const detail = error instanceof Error ? (error.stack ?? error.message) : String(error);
  printError(`scalescope: ${error instanceof CommandError ? error.message : t.input.cli.internalError(detail)}`);
  // Setting the code, where `process.exit` would stop at once, lets piped output drain.
  process.exitCode = EXIT.cannotRun;
}
