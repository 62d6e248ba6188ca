import type { AppFigures } from '../../analysis/app-figures';
import type { Summary } from '../../engine/summary';
import type { Bounds } from '../../scenario/bounds';
import { formatDollars, formatLatency, formatServedShare } from '../format';
import { counted, listed } from './common';
import { didYouMean } from './input-problems';

const SEE_HELP = ' See scalescope --help.';

const SYSTEM_ERRORS: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EACCES: 'permission is denied',
  EISDIR: 'it is a directory',
  ENOTDIR: 'a part of the path is not a directory',
  ELOOP: 'its symbolic links form a loop',
  ENAMETOOLONG: 'the name is too long',
  EIO: 'the device reported an error',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is too large',
  EROFS: 'the file system is read-only',
  EPIPE: 'its reader closed the pipe',
  EADDRINUSE: 'it is in use',
};

export const systemError = (code: string): string => SYSTEM_ERRORS[code] ?? code;

const servedOf = ({ servedPercent, requestsOffered }: Pick<Summary, 'servedPercent' | 'requestsOffered'>): string =>
  servedPercent === null
    ? 'no requests were made'
    : `${formatServedShare(servedPercent)} of ${counted(requestsOffered, 'request')}`;

const claimOf = ({ atLeast, atMost, equals }: Bounds): string =>
  listed([
    ...(equals === undefined ? [] : [`exactly ${equals}`]),
    ...(atLeast === undefined ? [] : [`at least ${atLeast}`]),
    ...(atMost === undefined ? [] : [`at most ${atMost}`]),
  ]);

export const cli = {
  help: `Scalescope: a playground for the five autoscalers of Google Kubernetes Engine.

Usage:
  scalescope [--port N]             Serve the playground on 127.0.0.1 and print its URL.
  scalescope run FILE... [options]  Run a scenario without a browser.
  scalescope link FILE... [options] Print a share link.
  scalescope fit FILE... [options]  Fit the apps to a real cluster's measurements. See scalescope fit --help.
  scalescope tune FILE... [options] Find the cheapest settings that meet a goal. See scalescope tune --help.

A FILE holds Kubernetes manifests and at most one Scenario document, as YAML or JSON.
Or it holds traffic as CSV or Prometheus' JSON, or the output of kubectl get nodes -o yaml, kubectl top pods
gcloud container clusters describe or terraform show -json. It may also be a directory, a share link,
or - for standard input.

Options of run:
  --until 30m            Stop at this time, not at the scenario's duration, and skip later expectations.
  --json                 Print one JSON object: summary, findings, series, events, decisions and visibility log.
  --markdown             Print the verdicts as Markdown, with links to the failing moments. Takes --base, as link does.
  --get nodes,pods,hpa   Add the final state of these kinds (also deployments, vpa, mpa, pdb).
  --strict               Run nothing if any document is refused, or a name matches nothing.
  --export DIR           Write patches, gcloud commands and Terraform for what the run changed, to an empty directory.
  --solution             Run a challenge with its worked solution.

Options of link:
  --base URL             Where the playground is hosted. By default, this machine.
  --strict               Print nothing if any document is refused, or a name matches nothing.

Options for traffic files, needed only where a file leaves it open:
  --column NAME          The column to replay; "all" adds them up.
  --app NAME             The workload that gets it. Repeat both options for several workloads.
  --per second           What the numbers count over: second, minute, hour, day or row; or counter.
  --repeats sum          Or average, for rows with the same time.
  --dates day-first      Or month-first, for dates such as 01/02/2026.
  --decimal point        Or comma, for numbers such as 1,234.
  --time-unit seconds    For times that are plain numbers; or milliseconds, minutes, hours, days.
  --time-zone UTC        For times without a zone; or an IANA name such as Asia/Tokyo.

Options for usage:
  --top-at 13:00         When kubectl top was run, needed if the load varies. Also "day 2 13:00",
                         peak, average, or the load then: 180rps. APP=13:00 is for one workload.
  --container APP=NAME   The container that takes the load. By default the likeliest one.
  --calls                Accept the calls between apps that Services and env values suggest.

Other options:
  --help, --version

Exit status: 0; 1 if an expectation, a lesson's check or a challenge fails; 2 if nothing can run,
or the output cannot be written.`,
  markdown: {
    tally: (failed: number, all: number): string =>
      all === 0 ? 'no expectations' : `${all - failed} of ${counted(all, 'expectation')} met`,
    cost: (length: string, cost: string): string => `The run of ${length} cost ${cost}.`,
    open: (moment: string): string => `Open the run at ${moment}`,
    notWithJson: 'Choose one of --markdown and --json.',
  },
  exporting: {
    notEmpty: (directory: string): string => `--export: ${directory} is not empty. Choose a new or empty directory.`,
    cannotWrite: (directory: string, code: string): string =>
      `--export: ${directory} cannot be written: ${code === 'EEXIST' ? 'it is a file' : systemError(code)}.`,
    wrote: (files: string[], directory: string): string => `Wrote ${listed(files)} to ${directory}.`,
  },
  serving: (url: string): string => `Scalescope is at ${url} (Ctrl+C stops it)`,
  unknownCommand: (command: string, meant: string | null): string =>
    `There is no command "${command}".${didYouMean(meant && `scalescope ${meant}`) || SEE_HELP}`,
  unknownOption: (option: string, meant: string | null): string =>
    `There is no option ${option} here.${didYouMean(meant) || SEE_HELP}`,
  needsValue: (option: string): string => `${option} needs a value.${SEE_HELP}`,
  takesNoValue: (option: string): string => `${option} takes no value.`,
  needsFile: `Name at least one file, or a link.${SEE_HELP}`,
  badPort: (port: string): string => `--port: "${port}" is not a port from 0 to 65535.`,
  badBase: (base: string): string => `--base: "${base}" is not a URL such as https://example.com/scalescope/.`,
  cannotListen: (port: number, code: string): string =>
    `Cannot serve on port ${port}: ${systemError(code)}. Choose another with --port.`,
  cannotRead: (file: string, code: string): string => `Cannot read ${file}: ${systemError(code)}.`,
  cannotPrint: (code: string): string => `The output is incomplete: ${systemError(code)}.`,
  notBuilt: 'The site has not been built. Run npm run build.',
  notALink: 'This URL is not a share link: it has no #s= part. Put the whole link in quotes.',
  nothingToRun: 'Nothing can run: no workload and no Scenario document was imported.',
  brokenScenario: 'Nothing ran, because the Scenario document was refused.',
  unreadFile: 'Nothing ran, because a file could not be read.',
  partlyUnread: 'Part of the input could not be read and the load is assumed, so the exit status is not 0.',
  withoutRefused: 'Going on without what was refused above. To stop instead, set --strict.',
  strictRefusal: 'Stopped, because something was refused and --strict is set.',
  strictMisspelling: 'Stopped, because a name matches nothing and --strict is set.',
  missedTarget: (at: string, kind: string, name: string): string =>
    `The action at ${at} did nothing: there was no ${kind} ${name}.`,
  misspelt: (cause: string): string => `FAILED: no check can pass while a name matches nothing. ${cause}`,
  internalError: (detail: string): string =>
    `This is a fault in Scalescope, not in your input. Please report it.\n${detail}`,
  moreFindings: (count: number): string => `  (${count} more; the playground's report lists all)`,
  earlierDecisions: (count: number): string =>
    `(${counted(count, 'earlier decision')}; --json lists all, with their working)`,
  summary: (name: string, duration: string, summary: Summary): string =>
    [
      `${name}, after ${duration}`,
      `  Served: ${servedOf(summary)}`,
      `  Cost: ${formatDollars(summary.cost)}, now ${formatDollars(summary.costPerHour)} an hour for ${counted(summary.nodes, 'node')}`,
      `  Disruptions: ${counted(summary.evictions, 'eviction')}, ${counted(summary.oomKills, 'OOM kill')}`,
    ].join('\n'),
  app: (app: string, ready: number, figures: AppFigures): string =>
    [
      `  ${app}: ${counted(ready, 'pod')} Ready`,
      ...(figures.pendingPods > 0 ? [`${figures.pendingPods} Pending`] : []),
      ...(figures.servedPercent === null ? [] : [`served ${servedOf(figures)}`]),
      ...(figures.latencyP95Ms > 0 ? [`p95 ${formatLatency(figures.latencyP95Ms)}`] : []),
    ].join(', '),
  moment: (at: string): string => `at ${at}`,
  window: (from: string, to: string): string => `from ${from} to ${to}`,
  wholeRun: (duration: string): string => `over the run of ${duration}`,
  verdict: (holds: boolean, when: string, name: string, bounds: Bounds, outcome: string): string =>
    `${holds ? 'ok' : 'FAILED'}: ${when}, expected ${name} to be ${claimOf(bounds)}; ${outcome}`,
  actual: (value: number | null, worstAt: string | null): string =>
    value === null
      ? `it had no value${worstAt ? ` at ${worstAt}` : ''}.`
      : `${worstAt ? 'at worst ' : ''}it was ${Number(value.toFixed(4))}${worstAt ? `, at ${worstAt}` : ''}.`,
  noRequests: 'no requests were made.',
  noSuchFigure: (meant: string | null): string => `the summary has no such figure.${didYouMean(meant)}`,
  noSuchSeries: (meant: string | null): string => `there was no such series then.${didYouMean(meant)}`,
  neverReached: 'the scenario ends before that.',
};

export const trafficCli = {
  trafficRefused: 'Nothing ran, because a traffic file was refused.',
  usageRefused: 'Nothing ran, because a question about usage is open.',
  noTraffic: '--column and --app choose from a traffic file, and none was given.',
};
