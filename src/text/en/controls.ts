import { knob } from '../knob';
import { counted } from './common';
import { autoscalerControls } from './controls-autoscalers';
import { clusterControls } from './controls-cluster';
import { lifecycle } from './controls-lifecycle';
import { panel } from './controls-panel';
import { placementControls } from './controls-placement';
import { workloadControls } from './controls-workloads';

const form = {
  add: 'Add',
  apply: 'Apply',
  cancel: 'Cancel',
  remove: 'Remove',
  advanced: 'More options',
  pages: 'Parts of the form',
  none: 'none',
  notSet: 'not set',
  forGood: 'no end',
  key: 'Key',
  value: 'Value',
  name: knob('Name', 'Lower-case letters, digits and hyphens.'),
  namespace: knob('Namespace', 'Pods in kube-system are harder to move.'),
  create: (kind: string): string => `New ${kind}`,
  edit: (kind: string, name: string): string => `Edit ${kind} ${name}`,
  forApp: (what: string, app: string): string => `${what} for ${app}`,
  addTo: (group: string): string => `Add to ${group}`,
  removeFrom: (group: string, position: number): string => `Remove entry ${position} from ${group}`,
  removeNamed: (name: string): string => `Remove ${name}`,
  unknownZone: (zone: string, meant: string | null): string =>
    `Google Cloud has no zone ${zone}.${meant === null ? '' : ` Did you mean ${meant}?`}`,
  zoneElsewhere: (zone: string, zones: string[]): string =>
    `${zone} is not a zone of this cluster’s region. Choose from ${zones.join(', ')}.`,
  aboveMaxNodes: (nodes: number, max: number): string =>
    `${nodes} nodes are more than the pool’s maximum of ${max}. Ask for fewer, or raise the maximum.`,
  needsMemoryUnit: (amount: string): string =>
    `That would be only bytes. Give a unit, such as ${amount}Mi or ${amount}Gi.`,
  nameTaken: (name: string): string => `The name ${name} is already in use.`,
  repeatedKey: (key: string): string => `The key ${key} is there twice. Only the last one counts.`,
  notApplied: (problem: string, others: number): string =>
    `Nothing was changed. ${problem}${others > 0 ? ` (${counted(others, 'more problem')})` : ''}`,
};

export const controls = {
  lifecycle,
  form,
  panel,
  ...workloadControls,
  ...placementControls,
  ...autoscalerControls,
  ...clusterControls,
};
