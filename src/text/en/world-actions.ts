import type { FaultKind } from '../../scenario/actions';
import { counted, listed } from './common';
import { fieldNames } from './field-names';

const faults: Record<FaultKind, string> = {
  loseZone: 'zone outage',
  stockout: 'stockout',
  metricsOutage: 'metrics outage',
  stallVpa: 'VPA stall',
};

const lasting = (length: string | null): string => (length === null ? '' : ` for ${length}`);

/** What an action does, in the imperative or past, which read the same on the timeline and in the feed. */
export const actions = {
  faults,
  rate: (rate: string): string => `${rate} rps`,
  wave: (min: string, max: string, period: string): string => `a wave from ${min} to ${max} rps every ${period}`,
  daily: (min: string, max: string): string => `a daily cycle from ${min} to ${max} rps`,
  points: (count: number): string => `a curve of ${counted(count, 'point')}`,
  load: (app: string, to: string, over: string | null, length: string | null): string =>
    `Set ${app}’s load to ${to}${over === null ? '' : ` over ${over}`}${lasting(length)}.`,
  scale: (app: string, replicas: number): string => `Scale ${app} to ${counted(replicas, 'replica')}.`,
  app: (app: string, fields: string[]): string => `Change how ${app} behaves: ${listed(fields)}.`,
  backend: (name: string, fields: string[]): string =>
    fields.length > 0 ? `Set up backend ${name}: ${listed(fields)}.` : `Set up backend ${name}.`,
  pool: (pool: string, fields: string[]): string =>
    fields.length > 0 ? `Set up pool ${pool}: ${listed(fields)}.` : `Set up pool ${pool}.`,
  cluster: (fields: string[]): string => `Change the cluster: ${listed(fields)}.`,
  field: (name: string, value: string): string => `${name} ${value}`,
  fieldNames,
  fieldRemoved: (name: string): string => `${name} removed`,
  more: (count: number): string => `${count} more`,
  target: (metric: string, value: string): string => `${metric} target ${value}`,
  poolKind: 'pool',
  backendKind: 'backend',
  onPool: (pool: string): string => `pool ${pool}`,
  onNode: (node: string): string => `node ${node}`,
  onPod: (pod: string): string => `pod ${pod}`,
  nodesOf: (count: number, pool: string): string => `${counted(count, 'node')} of ${pool}`,
  podsOf: (count: number, app: string): string => `${counted(count, 'pod')} of ${app}`,
  taint: (target: string, taint: string): string => `Taint ${target} with ${taint}.`,
  untaint: (target: string, key: string): string => `Remove the taint ${key} from ${target}.`,
  label: (target: string, label: string): string => `Label ${target} with ${label}.`,
  unlabel: (target: string, key: string): string => `Remove the label ${key} from ${target}.`,
  annotate: (target: string, annotation: string): string => `Annotate ${target} with ${annotation}.`,
  unannotate: (target: string, key: string): string => `Remove the annotation ${key} from ${target}.`,
  apply: (kind: string, name: string): string => `Apply ${kind} ${name}.`,
  patch: (kind: string, name: string, fields: string[]): string => `Change ${kind} ${name}: ${listed(fields)}.`,
  delete: (kind: string, name: string): string => `Delete ${kind} ${name}.`,
  rollback: (app: string, revision?: number): string =>
    `Roll ${app} back to ${revision === undefined ? 'its previous revision' : `revision ${revision}`}.`,
  restart: (app: string): string => `Restart ${app}’s pods in a rollout.`,
  pause: (app: string): string => `Pause the rollout of ${app}.`,
  resume: (app: string): string => `Resume the rollout of ${app}.`,
  cordon: (target: string): string => `Cordon ${target}.`,
  uncordon: (target: string): string => `Uncordon ${target}.`,
  drain: (target: string): string => `Drain ${target}.`,
  upgrade: (target: string | null): string => `Upgrade the nodes of ${target ?? 'every pool'}.`,
  killPod: (target: string): string => `Kill ${target}.`,
  failNode: (target: string): string => `Fail ${target}.`,
  reclaim: (target: string): string => `Reclaim ${target}, as Spot preemption does.`,
  loseZone: (zone: string, length: string | null): string => `Lose zone ${zone}${lasting(length)}.`,
  stockout: (places: string[], length: string | null, machines: string | null): string =>
    `Run out of machines${machines ? ` (${machines})` : ''} ${places.length > 0 ? `in ${places.join(', ')}` : 'everywhere'}${lasting(length)}.`,
  quota: (places: string[], length: string | null, machines: string | null): string =>
    `Run out of quota${machines ? ` (${machines})` : ''}${places.length > 0 ? ` for ${places.join(', ')}` : ''}${lasting(length)}.`,
  metricsOutage: (length: string | null): string => `Stop the metrics APIs${lasting(length)}.`,
  stallVpa: (length: string | null): string => `Stall the VPA${lasting(length)}.`,
  recover: (fault: FaultKind): string =>
    fault === 'stallVpa' ? 'Restart the control plane, which ends the VPA stall.' : `End the ${faults[fault]}.`,
};
