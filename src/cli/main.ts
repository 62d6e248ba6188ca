import { version } from '../../package.json';
import { commandText as t } from '../text/command-catalog';
import { CommandError, EXIT, systemCodeOf } from './errors';
import { fitCommand } from './fit';
import { linkCommand } from './link';
import { runCommand } from './run';
import { serveCommand } from './serve';
import { print, printError } from './terminal';
import { tuneCommand } from './tune';

async function main(args: string[]): Promise<void> {
  const [command, ...rest] = args;
  if (command === 'fit') return fitCommand(rest, t);
  if (command === 'tune') return tuneCommand(rest, t);
  if (command === 'help' || args.includes('--help') || args.includes('-h')) return print(t.input.cli.help);
  if (args.includes('--version') || args.includes('-v')) return print(version);
  if (command === 'run') return runCommand(rest, t);
  if (command === 'link') return linkCommand(rest, t);
  return serveCommand(args, t);
}

function describeFailure(error: unknown): string {
  if (error instanceof CommandError) return error.message;
  return t.input.cli.internalError(error instanceof Error ? (error.stack ?? error.message) : String(error));
}

let hasLostOutput = false;
process.stdout.once('error', (error) => {
  printError(`scalescope: ${t.input.cli.cannotPrint(systemCodeOf(error) ?? error.message)}`);
});
for (const stream of [process.stdout, process.stderr]) {
  // A reader such as `head` may close the pipe early. That does not change the exit status.
  stream.on('error', (error) => void (hasLostOutput ||= systemCodeOf(error) !== 'EPIPE'));
}
process.on('exit', () => {
  if (hasLostOutput) process.exitCode = EXIT.cannotRun;
});
// Node's default status for an uncaught error is 1, which here means that an expectation failed.
process.on('uncaughtException', (error) => {
  printError(`scalescope: ${describeFailure(error)}`);
  process.exit(EXIT.cannotRun);
});

try {
  await main(process.argv.slice(2));
} catch (error) {
  printError(`scalescope: ${describeFailure(error)}`);
  // Unlike `process.exit`, setting the code lets piped output drain.
  process.exitCode = EXIT.cannotRun;
}
