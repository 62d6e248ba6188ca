import type { Adjustment, Rejection } from '../../gke/autopilot-requests';
import { formatAmount } from '../../kube/requests';

/** Amounts are formatted. */
interface Change {
  container: string;
  resource: string;
  from: string;
  to: string;
  ratio: string;
}

const raised = ({ container, resource, from, to }: Change, why: string): string =>
  `The pod’s ${resource} rises from ${from} to ${to}, ${why}. Container ${container} gets the difference.`;

export function describeRejection({ rule, resource, requested, bound, computeClass }: Rejection): string {
  const [asked = '', allowed = ''] = [requested, bound].map((amount) => formatAmount(resource, amount));
  return rule === 'maximum'
    ? `Autopilot refuses these pods: they request ${resource}: ${asked}, and the class ${computeClass} allows ${allowed}.`
    : `Autopilot refuses these pods: they request ${resource}: ${asked}, and with required pod anti-affinity the class ${computeClass} needs ${allowed}.`;
}

export const autopilot = {
  resources: { cpu: 'CPU', memory: 'memory' },
  title: (app: string): string => `${app} on Autopilot`,
  adjusted: (app: string, cpu: string, memory: string): string =>
    `Autopilot adjusted the resources of ${app}. A pod requests ${cpu} and ${memory}, and the HPA and the bill go by that.`,
  unchanged: (app: string, cpu: string, memory: string): string =>
    `On Autopilot, a pod of ${app} is billed for its requests, ${cpu} and ${memory}.`,
  byNode: (app: string, name: string): string =>
    `${app} runs in the class ${name}, so its requests stay as written, and its nodes are billed whole, with Autopilot’s premium.`,
  inClass: (name: string, spot: boolean): string => `Its class is ${name}${spot ? ', on Spot' : ''}.`,
  perHour: (sum: string): string => `${sum} an hour for each pod`,
  rules: {
    default: ({ container, resource, to }) =>
      `Container ${container} requests no ${resource}, so it gets the default, ${to}.`,
    fitted: ({ container, resource, to, ratio }) =>
      `Container ${container} requests no ${resource}, so it gets ${to}, the least that gives ${ratio} GiB per vCPU.`,
    minimum: (change) => raised(change, 'the minimum of its class'),
    antiAffinity: (change) => raised(change, 'the minimum with pod anti-affinity'),
    extendedDuration: (change) => raised(change, 'the minimum for a pod that is not safe to evict'),
    workloadSeparation: (change) => raised(change, 'the minimum for a pod with nodes of its own'),
    step: (change) => raised(change, 'as it comes in steps of 250m before version 1.30'),
    ratio: (change) => raised(change, `as its class needs ${change.ratio} GiB per vCPU`),
    limitRaised: ({ container, resource, from, to }) =>
      `The ${resource} limit of container ${container} rises with the request, from ${from} to ${to}.`,
    limitSet: ({ container, resource, to }) =>
      `The ${resource} limit of container ${container} becomes its request, ${to}: pods cannot burst before version 1.30.`,
  } satisfies Record<Adjustment['rule'], (change: Change) => string>,
  rejected: describeRejection,
  remedy: 'Change the workload’s requests, or select another class.',
  outOfMemory: (pod: string): string =>
    `A container of ${pod} used more memory than it requests, and was killed: on Autopilot, the pods on a node share only the sum of their requests.`,
  throttled: 'Its pods are throttled: on Autopilot, the pods on a node share only the sum of their CPU requests.',
  raiseCpu: 'Raise its CPU request, or add pods',
  raisesTarget: (resource: string, amount: string): string =>
    `Autopilot’s minimums and ratio raise the ${resource} request to ${amount}.`,
  raiseMemory: 'Raise its memory request',
};
