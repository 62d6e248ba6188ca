import { grouped } from '../format';
import { classes } from './ca-classes';
import { nap } from './ca-nap';
import { parameters } from './ca-parameters';
import { deletion, stays, unneeded } from './ca-scale-down';
import { expendable, failure, noScaleUp, scaleUp, waiting } from './ca-scale-up';
import { counted, span } from './common';

const limits = {
  amount: (resource: string, amount: string): string =>
    resource === 'cpu'
      ? `${amount} vCPU`
      : resource === 'memory'
        ? `${amount} of memory`
        : `${amount} ${resource} GPUs`,
  name: (resource: string): string => (resource === 'cpu' ? 'CPU' : resource),
  reached: (name: string, used: string, limit: string, withOneMore: string): string =>
    `the cluster’s ${name} limit is reached (${used} of ${limit} exist, and another node would make ${withOneMore})`,
  scope: 'The limit is entered under auto-provisioning, but it applies to the whole cluster, hand-made pools included.',
  raise: (name: string, amount: string): string => `Raise the cluster’s ${name} limit to ${amount}.`,
  use: (used: string, limit: string): string => `Cluster limit: ${used} of ${limit} exist.`,
};

const cooldowns = {
  add: (at: string): string => `A node was added at ${at}, so for now none is removed.`,
  delete: (at: string): string => `A removal began at ${at}, so for now no other does.`,
};

const pool = {
  title: (name: string, nodes: number): string => `${name}: ${counted(nodes, 'node')}`,
  fixed: (name: string): string =>
    `Pool ${name} has a fixed size, so the cluster autoscaler neither adds nor removes its nodes.`,
  autoscaled: (name: string, min: number, max: number, scope: 'zone' | 'total' | null): string =>
    grouped`The cluster autoscaler keeps pool ${name} between ${min} and ${counted(max, 'node')}${scope ? { zone: ' in each zone', total: ' over all its zones' }[scope] : ''}.`,
  provisioned: 'Auto-provisioning created it, and deletes it once it is empty.',
  zone: (zone: string, nodes: number, booting: number, unneeded: number): string =>
    `${zone}: ${counted(nodes, 'node')}${booting > 0 ? `, ${booting} booting` : ''}${unneeded > 0 ? `, ${unneeded} unneeded` : ''}.`,
  backoff: (zone: string): string => `After a failed scale-up, it does not grow in ${zone} for now.`,
  atMax: 'It is at its maximum, so it cannot grow.',
  belowMin: 'It is below its minimum, but grows only when pods are Pending.',
  turnOn: (name: string, max: number): string => `Turn on autoscaling for ${name}, up to ${counted(max, 'node')}.`,
  raisedTitle: (name: string, from: number, to: number): string => grouped`${name}: ${from} → ${to} nodes`,
  raised: (name: string, zone: string, from: number, to: number): string =>
    grouped`Pool ${name} grows from ${from} to ${counted(to, 'node')} in ${zone}, because it was below its minimum.`,
};

const cluster = {
  title: 'Cluster autoscaler',
  off: 'The cluster autoscaler is off: no pool autoscales, and auto-provisioning is off.',
  on: (pools: number, autoProvisioning: boolean): string =>
    `The cluster autoscaler manages ${counted(pools, 'pool')}${autoProvisioning ? ', and auto-provisioning may create more' : ''}.`,
  adds: (expander: string): string =>
    `It adds nodes when pods are Pending, and chooses the pool with the ${expander} expander.`,
  removes: (threshold: string, seconds: number): string =>
    `It removes a node whose requests stay under ${threshold} for ${span(seconds)}, if its pods fit elsewhere.`,
  unhealthyTitle: 'Autoscaler paused',
  unhealthy: (unready: number, total: number): string =>
    grouped`The cluster autoscaler does nothing while so many nodes are not Ready: ${unready} of ${total}.`,
};

export const ca = {
  parameters,
  limits,
  cooldowns,
  pool,
  cluster,
  scaleUp,
  noScaleUp,
  waiting,
  expendable,
  failure,
  stays,
  unneeded,
  deletion,
  nap,
  classes,
};
