import type { ChangeKind, Setting } from '../../analysis/tune-all/edits';
import type { Rejection } from '../../analysis/tune-all/search';
import type { StressTest } from '../../analysis/tune-all/stress';
import type { Risk } from '../../analysis/tune-all/tune-all';

export const tuneAll = {
  kinds: {
    capacity: 'More capacity',
    hpa: 'HPA targets and minimums',
    requests: 'Requests',
    'pool-size': 'Pool sizes',
    'machine-type': 'Machine types',
    spot: 'Spot share',
    mode: 'Standard or Autopilot',
  } satisfies Record<ChangeKind, string>,
  settings: {
    target: 'CPU target',
    'min-replicas': 'min replicas',
    'max-replicas': 'max replicas',
    replicas: 'replicas',
    'cpu-request': 'CPU request',
    'memory-request': 'memory request',
    'machine-type': 'machine type',
    'min-nodes': 'min nodes',
    'max-nodes': 'max nodes',
    mode: 'mode',
  } satisfies Partial<Record<Setting, string>>,
  autoscale: (most: string): string => `autoscale from 1 to ${most} nodes a zone`,
  spotPool: (most: string): string => `add a Spot pool like it, with a maximum size of ${most}`,
  cluster: 'Cluster',
  total: (before: string, after: string): string => `${before} a month today, ${after} with these changes.`,
  nothing: (cost: string): string => `${cost} a month today. No change that was tried saves money and keeps the goals.`,
  saves: (amount: string): string => `saves ${amount} a month`,
  costs: (amount: string): string => `costs ${amount} more a month`,
  step: (step: number): string => `step ${step}`,
  risks: { low: 'low risk', medium: 'medium risk', high: 'high risk' } satisfies Record<Risk, string>,
  tests: {
    fit: 'Range of the fit',
    spike: 'Spike of 50%',
    zone: 'Lost zone',
    reclaim: 'Spot reclaim',
  } satisfies Record<StressTest, string>,
  notTested: { fit: 'no fitted range', spike: 'no load', zone: 'no nodes', reclaim: 'no Spot nodes' },
  holds: 'holds',
  fails: (apps: string, served: string): string => `fails for ${apps} (the worst app serves ${served}).`,
  todayHolds: 'Today’s settings do not fail it.',
  todayFails: (served: string): string => `Today’s settings fail it too (${served}).`,
  leftOut: 'Tried and left out',
  reasons: {
    goal: 'misses a goal',
    stress: 'fails under a spike or within the range of the fit',
    cost: 'saves less than 1%, or costs more',
    conflict: 'conflicts with the scenario’s settings or actions',
  } satisfies Record<Rejection['reason'], string>,
  wouldCost: (cost: string): string => `(${cost} a month)`,
  unmet: (names: string): string => `These expectations fail today, and still do: ${names}.`,
  unmeasured: (apps: string): string =>
    `The usage of ${apps} is partly assumed. No request or target is cut on an assumed figure, but the tests rest on it.`,
  method:
    'Each saving and test includes the steps before it. The tests put every app at its peak for 15 minutes. Costs are list prices, at this run’s rate for 730 hours.',
  page: {
    help: 'Finds cheaper settings for all workloads and pools together. Each app keeps its expectations, or else does no worse than today.',
    mayChange: 'What may change',
    start: 'Tune the cluster',
    running: 'Trying changes…',
    failed: (message: string): string => `Tuning failed: ${message}`,
    resultFor: (name: string): string => `Result for ${name}`,
    stale: 'This result is from other measurements, settings or choices than the present ones.',
    notSaved: 'The browser could not store this result, so a reload will lose it.',
    export: 'Export the changes',
    open: 'Open the tuned scenario',
  },
};
