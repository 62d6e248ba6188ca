import type { UsagePart } from '../../scenario/assumed-usage';
import { knob } from '../knob';
import { counted, listed } from './common';

export const usageParts = (parts: UsagePart[]): string =>
  listed(parts.map((part) => ({ load: 'load', cpu: 'CPU use', memory: 'memory use' })[part]));

export const analysis = {
  title: 'Compare and tune',
  help: 'See how a whole run went, try another setting on the same traffic, or search for the best one.',
  notLoaded: 'This part of the page could not be loaded. Check your connection, and try again.',
  tabs: { report: 'Report', compare: 'Compare', tune: 'Tune' },
  length: knob('Run length'),
  badLength: 'Use a length such as 45m, 2h or 7d.',
  goal: {
    servedPercent: knob('Least served', undefined, '%'),
    latencyP95Ms: knob('Highest p95', undefined, 'ms'),
    longestWaitSeconds: knob('Longest wait', 'Pending or in a queue.'),
  },
  latencyGoal: knob('Latency goal', undefined, 'ms'),
  badGoal: {
    servedPercent: 'Use a percentage from 0 to 100, such as 99.9.',
    latencyP95Ms: 'Use milliseconds above 0, such as 300.',
    longestWaitSeconds: 'Use a length such as 90s or 10m.',
  },
  running: 'Running…',
  cancel: 'Cancel',
  cancelled: 'Cancelled.',
  failed: (message: string): string => `The run failed: ${message}`,
  workerNotLoaded: 'its worker could not be loaded.',
  again: 'Run again',
  show: (clock: string): string => `Show ${clock}`,
  showAll: (items: number): string => `Show all ${items}`,
  noRequests: 'no requests',
  worstApp: (figure: string): string => `${figure}, worst app`,
  apps: (names: string[], others: number): string =>
    listed([...names, ...(others > 0 ? [counted(others, 'other app')] : [])]),
  assumedUsage: {
    note: (apps: string, parts: UsagePart[]): string =>
      `Scalescope assumed the ${usageParts(parts)} of ${apps}, so these figures say little about your cluster.`,
    remedy: (parts: UsagePart[]): string =>
      `Import the output of “kubectl top pods --containers”${parts.includes('load') ? ', and your traffic as CSV' : ''}.`,
    restsOnIt: 'This rests on assumed usage.',
  },
  figures: {
    cost: 'Cost',
    costPerHour: 'Hourly cost at the end',
    servedPercent: 'Requests served',
    requestsFailed: 'Requests failed',
    latencyP95Ms: 'Latency p95',
    secondsOverLatencyGoal: 'Over the latency goal',
    pendingPodSeconds: 'Pods spent Pending',
    longestWaitSeconds: 'Longest wait',
    evictions: 'Evictions',
    oomKills: 'OOM kills',
  },
};
