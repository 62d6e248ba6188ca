import { grouped } from '../format';
import { counted } from './common';

export const classes = {
  rule: {
    pools: (names: string): string => `pool ${names}`,
    spot: 'Spot',
    onDemand: 'on-demand',
    cores: (cores: number): string => `at least ${cores} vCPU`,
    memory: (gigabytes: number): string => `at least ${gigabytes} GB`,
    any: 'any machine',
    join: (parts: string[]): string => parts.join(', '),
  },
  passed: (number: number, rule: string, cause: string): string => `Priority ${number} (${rule}): ${cause}.`,
  outOfStock: 'it was out of stock, and is left out for now',
  noPool: 'the class has no pool for it',
  chosen: (name: string, number: number, count: number, rule: string): string =>
    `This is priority ${number} of ${count} in the class ${name} (${rule}).`,
  anyway: (name: string): string =>
    `This matches no priority of the class ${name}, and is its last resort under ScaleUpAnyway.`,
  unmatched: (name: string): string =>
    `It matches no priority of the class ${name}, or lacks the class’s labels or taints, so it never grows.`,
  unmatchedPool: 'it matches no priority of its ComputeClass',
  fallbackSentence: (name: string, first: string): string =>
    `The class ${name} could not use its first priority: ${first}.`,
  movesBack: 'The pods move back once an earlier priority can be had, which is tried every 5 minutes.',
  stays: 'The pods stay here when an earlier priority can be had again, because activeMigration is off.',
  turnOnMigration: (name: string): string => `Turn on active migration for ${name}.`,
  marks: (name: string): string => `The pool gets the label of the class ${name}.`,
  unsatisfied: (name: string): string => `no priority of its class ${name} can be met`,
  noCreation: 'The class creates no pools, whatever the cluster’s auto-provisioning does.',
  turnOnCreation: (name: string): string => `Let ${name} create pools.`,
  doNotScaleUp: 'With DoNotScaleUp, no other machine is tried.',
  turnOnAnyway: (name: string): string => `Let ${name} fall back on the default machines.`,
  suspended: (name: string): string =>
    `The class ${name} leaves out this priority in that zone, and tries its other zones, then the next priority.`,
  suspendedEverywhere: (name: string): string => `The class ${name} leaves out this priority, and tries the next.`,
  replacementSentence: (nodes: number, machineType: string, node: string): string =>
    `Adding ${counted(nodes, `${machineType} node`)} to replace ${node}, which is of a later priority.`,
  migration: {
    title: { replacing: 'Being replaced', waiting: 'On a later priority' },
    replacing: (node: string, name: string): string =>
      `${node} is being replaced by an earlier priority of the class ${name}. It is drained once its pods have room elsewhere.`,
    givesUp: 'It takes no new pods meanwhile. If the room does not come, it stays.',
    waiting: (node: string, name: string): string =>
      `${node} stays for now, because no earlier priority of the class ${name} could take its pods.`,
    blocked: (node: string, pod: string): string =>
      `${node} stays for now, because pod ${pod} could not be evicted at the last try.`,
    retry: 'The autoscaler tries again later.',
    drained: (node: string, name: string): string =>
      `Removing ${node}, because it is of a later priority of the class ${name} and its pods have room elsewhere.`,
    anyUse: 'For such a move, how full the node is does not matter.',
  },
  bufferUnits: (units: number, name: string): string => `${counted(units, 'spare unit')} of the buffer ${name}`,
  minimumNodes: (nodes: number, name: string): string => `${counted(nodes, 'node')} of the minimum of ${name}`,
  heldByBuffer: (name: string): string => `it holds spare room for the buffer ${name}`,
  heldByMinimum: (name: string): string => `it counts towards the minimum of the class ${name}`,
  placeholders: (placed: number, wanted: string): string => grouped`There is room for ${placed} of ${wanted}.`,
  conflict: (app: string, key: string): string =>
    `GKE refuses the pods of ${app}: they select a ComputeClass and also ${key}, which only the class may decide.`,
  conflictRemedy: 'Move that choice into the class’s priorities.',
};
