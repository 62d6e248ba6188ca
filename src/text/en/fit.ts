import type { Doubt, SampleUse } from '../../analysis/fit/fit-usage';
import type { Metric, ProblemValues } from '../../scenario/measured/metrics';
import { knob } from '../knob';
import { counted, listed } from './common';

const quoted = (names: string[]): string => listed(names.map((name) => `"${name}"`));

const EXAMPLES: Record<Metric, string> = {
  load: 'a number of requests, such as 120',
  cpu: 'an amount of CPU, such as 1.5 or 250m',
  memory: 'an amount of memory, such as 512Mi',
  replicas: 'a number of pods',
};

const problems: { [Code in keyof ProblemValues]: (values: ProblemValues[Code]) => string } = {
  'no-table': () =>
    'No measurements were found. It needs rows with a time and a number, or the JSON of Prometheus’ query_range.',
  'no-workload': ({ columns, apps }) =>
    apps.length === 0
      ? 'Measurements need a Deployment or StatefulSet to belong to. Import its manifest first.'
      : `No series names a workload. The file has ${quoted(columns)}. A column’s heading or a label’s value must be one of ${listed(apps)}.`,
  twice: ({ app, columns }) =>
    columns.length > 0
      ? `${quoted(columns)} all name ${app}, and cannot be added up. Keep one.`
      : `Another file already has this metric of ${app}.`,
  'bad-value': ({ metric, column, found }) =>
    `"${found}" in the column "${column}" is not ${EXAMPLES[metric]}. Correct it, or leave the cell empty.`,
  share: ({ column }) =>
    `"${column}" is a percentage, which does not say of what. Export the amount, summed over the workload’s pods.`,
  'not-bytes': ({ column }) => `"${column}" is too small to be bytes. Put the unit in its heading, as in "web (MiB)".`,
  'other-clock': () => 'Its times cannot be matched with those of the load. Give dates in all files or in none.',
  'no-overlap': () =>
    'None of its times lies within those of the load. Export the same period, and check the time zone.',
};

const doubts: Record<Doubt, string> = {
  'no-load':
    'Its load was not measured, so its CPU cannot be put down to requests. An assumed load stands in, and no CPU setting is tuned.',
  'no-cpu': 'Its CPU was not measured.',
  'few-points': 'Fewer than 12 moments have both load and CPU. Measure for longer, or with a shorter step.',
  'flat-load':
    'The load is flat, so idle CPU cannot be told from CPU per request. Measure over both quiet and busy hours.',
  throttled:
    'The pods were throttled at their CPU limit, which hides what they needed. Raise the limit and measure again.',
  'over-limit':
    'The pods used far more CPU than their limit allows. Check that the numbers are cores, and that the replicas and the limit are the measured ones.',
  bent: 'CPU does not rise in a straight line with the load. The pods may be throttled, or the app may have changed. Measure another period.',
  scatter:
    'CPU does not follow the load on a pod closely enough to give a number. Check that the load counts the requests that cause the work.',
  changed:
    'Its latest CPU is well above what the same load took before, so the earlier figures no longer hold. Measure again once it has settled.',
  'pods-unknown':
    'It is autoscaled and its replicas were not measured, so the idle CPU and memory of one pod are not known. Add the replicas.',
};

const uses: Record<SampleUse, string> = {
  fitted: 'fitted',
  heldOut: 'kept for the back-test',
  leftOut: 'left out',
  earlier: 'before the change',
};

export const fit = {
  title: 'Your cluster',
  help: 'Fit the apps to what was measured, and see how closely the simulation follows. Nothing leaves this browser.',
  steps: { measure: 'Measure', fit: 'Fit', backtest: 'Back-test', tune: 'Tune', ship: 'Ship' },
  next: (step: string): string => `Next: ${step}`,
  needsFiles: 'This step needs the measured load and CPU. Add them under Measure, or try the sample there.',
  metrics: { load: 'Load', cpu: 'CPU', memory: 'Memory', replicas: 'Replicas' },
  sample: {
    offer: 'No cluster at hand? The sample has three apps and eight hours of simulated measurements.',
    use: 'Try the sample',
    inUse: 'These are the sample’s workloads. Its measurements are simulated, and come from no real cluster.',
    leave: 'Use my own workloads',
    notLoaded: 'The sample could not be loaded. Check the connection and try again.',
  },
  queries: {
    title: 'Fetch the measurements',
    help: (apps: number): string => `These commands save the last day of ${counted(apps, 'workload')} as four files.`,
    noWorkloads: 'There is no Deployment or StatefulSet to measure. Import your manifests first.',
    server: knob('Metrics are in'),
    servers: { prometheus: 'Prometheus', google: 'Google’s managed service' },
    needs: {
      prometheus: 'Prometheus must scrape cAdvisor and kube-state-metrics. Change the first line to its address.',
      google: 'The cluster must collect the cAdvisor, Deployment and StatefulSet metrics.',
    },
    requestMetric: knob('Counter of requests', 'As your pods expose it.'),
    cluster: knob('Cluster name', 'Needed if the project has several.'),
    shown: knob('Show'),
    script: 'Shell commands',
    promQl: (metric: string): string => `PromQL: ${metric}`,
    copy: 'Copy',
    copied: 'Copied',
    notCopied: 'Select the text and copy it.',
  },
  files: {
    title: 'Add the files',
    help: 'Prometheus’ JSON or a CSV table, with a series for each workload, summed over its pods.',
    units: { load: 'requests per second', cpu: 'cores', memory: 'bytes; optional', replicas: 'pods; optional' },
    choose: 'Choose a file',
    chooseFor: (metric: string): string => `${metric} file`,
    found: (apps: string[]): string => `Has ${listed(apps)}.`,
    skipped: (names: string[], count: number): string =>
      `Left out ${counted(count, 'series', 'series')} with no workload’s name, such as ${quoted(names)}.`,
    notKept: 'The browser could not store these files, so add them again after a reload.',
    lacksZone: 'Its times name no zone and are read as UTC. Choose its time zone if that is wrong.',
  },
  problems,
  doubts,
  figures: { perRequest: 'CPU per request', idle: 'Idle CPU of a pod', memory: 'Memory of a pod' },
  range: (low: string, high: string): string => `${low} to ${high}`,
  unknown: 'not known',
  changed: (time: string): string =>
    `Its CPU changed for good ${time} into the measurements, as after a deploy. Only the measurements from then on are used.`,
  unmeasured: (apps: string[]): string =>
    `No file has ${listed(apps)}, so that usage stays as it was stated or assumed.`,
  memoryPerRequest: (amount: string): string => `Memory grows by ${amount} for each request per second on a pod.`,
  counts: ({
    fitted,
    throttled,
    starting,
    outliers,
  }: Record<'fitted' | 'throttled' | 'starting' | 'outliers', number>): string => {
    const left = [
      ...(throttled > 0 ? [`${throttled} at the CPU limit`] : []),
      ...(starting > 0 ? [`${starting} just after a pod started`] : []),
      ...(outliers > 0 ? [counted(outliers, 'outlier')] : []),
    ];
    return `Fitted to ${counted(fitted, 'point')}${left.length > 0 ? `, leaving out ${listed(left)}` : ''}.`;
  },
  called: (share: string): string =>
    `Its callers make ${share} of its measured load. Only the rest is replayed as its own.`,
  callsExceed: (share: string): string =>
    `The scenario’s calls to it come to ${share} of its measured load. Check perRequest in its callers.`,
  plot: {
    label: (app: string): string => `CPU against load, for one pod of ${app}`,
    load: 'requests per second on a pod',
    cpu: 'CPU of a pod',
    uses,
  },
  backtest: {
    help: 'The measured load is replayed on the fitted apps. The errors are those of the shaded time, which the fit did not see.',
    judged: (from: string, to: string): string => `Judged from ${from} to ${to}, which the fit did not see.`,
    replicas: (mean: string, worst: string): string =>
      `Replicas are off by ${mean} on average, and by ${worst} at most.`,
    cpu: (percent: string): string => `CPU is off by ${percent} on average.`,
    afterChange: (time: string): string =>
      `The replay has the app’s present cost throughout, so the first ${time} are not compared.`,
    together: 'The replay and the measurements never part.',
    parting: (time: string, metric: 'replicas' | 'cpu', simulated: string, measured: string): string =>
      `They part ${time} into the measurements: the replay has ${simulated} ${metric === 'cpu' ? 'of CPU' : 'pods'}, and the cluster had ${measured}.`,
    noFit: 'There is no back-test without a fit.',
    nothingHeldOut: 'There is no back-test, as the fit needed all of the data. Measure for longer.',
    charts: { replicas: 'Replicas', cpu: 'CPU of all pods' },
    simulated: 'simulated',
    measured: 'measured',
    open: 'Open the replay',
  },
};
