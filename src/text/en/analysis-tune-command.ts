import { listed } from './common';
import { systemError } from './input-cli';

export const tuneCommand = {
  help: `Find the cheapest settings that meet a goal, by running a scenario once for each candidate.

Usage:
  scalescope tune FILE... [options]
  scalescope tune FILE... --all [--skip KIND,...] [--until 30m] [--out FILE] [--export DIR]
                                [--json | --markdown | --link]

The whole cluster:
  --all                  Tune every workload and pool together, and rank the changes. Each app keeps
                         its expectations, or else does no worse than today.
  --skip KIND,...        Leave out capacity, hpa, requests, pool-size, machine-type, spot or mode.
  --markdown             Print a one-page report for a reviewer, with its link. --export writes it too.
  --link                 Print only that link. It opens the report, and works it out again.
  --base URL             Where the playground is hosted. By default, this machine.

The goal, for one workload:
  --served 99.9          The share of requests to serve, in percent.
  --p95 300              The p95 latency to stay within, in milliseconds.
  --max-wait 10m         The longest that a pod may be Pending or a queued message wait.

What may vary:
  --workload NAME        The workload to tune. By default, the one that fails the most requests.
  --vary KNOB[=A,B,...]  A knob, with the values to try or else suggested ones. May be repeated.
                         By default: target, min-replicas, spare-pods and machine-type.
  --candidates 200       The most combinations to run. A larger grid is sampled evenly.

Knobs:
  target, min-replicas, max-replicas, scale-up-percent, scale-down-window   of its HPA
  replicas (without an HPA), cpu-request, memory-request, spare-pods        of the workload
  machine-type, min-nodes, profile                                          of its pool and cluster

Other options:
  --until 30m            Run for this long, not for the scenario's duration.
  --out FILE             Write the best candidate to a new file, as a scenario.
  --export DIR           Write patches, gcloud commands and Terraform for the changes, to an empty directory.
  --json                 Print one JSON object, with every candidate.
  --column, --app        Choose from a traffic file, as for scalescope run.
  --strict               Run nothing if any document is refused.

Example:
  scalescope tune shop.yaml --served 99.9 --p95 300 --vary target=50,60,70 --vary min-replicas

Exit status: 0; 1 if nothing meets the goal; 2 if nothing can run.`,
  noSuchApp: (app: string, apps: string[]): string =>
    `--workload: "${app}" is no Deployment or StatefulSet here. Those are: ${listed(apps)}.`,
  noSuchKnob: (knob: string, app: string, knobs: string[]): string =>
    `--vary: ${app} has no knob "${knob}". It has ${listed(knobs)}.`,
  notWithAll: (option: string): string =>
    `--${option} is for tuning one workload. With --all, each app's goal is its expectations, or else to do no worse than today.`,
  onlyWithAll: (option: string): string => `--${option} needs --all.`,
  oneOutput: 'Choose one of --json, --markdown and --link.',
  badCandidates: (most: number): string => `Use a whole number from 1 to ${most}.`,
  cannotWrite: (path: string, code: string): string =>
    code === 'EEXIST'
      ? `--out: ${path} already exists. Choose another name.`
      : `--out: ${path} cannot be written: ${code === 'ENOENT' ? 'there is no such directory' : systemError(code)}.`,
  heading: (app: string, name: string, length: string): string => `Tuning ${app} in ${name}, over ${length}`,
  varied: (knob: string, values: string[], current: string): string =>
    `  ${knob}: ${values.join(', ')} (now ${current})`,
};
