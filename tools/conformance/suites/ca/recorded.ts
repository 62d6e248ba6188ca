import type { PodSpec, ResourceList } from '../../../../src/kube/objects/pod';
import type { Labels, LabelSelector } from '../../../../src/kube/selectors';
import type { Taint } from '../../../../src/kube/taints';

// The input of a recorded cluster autoscaler case.

export type Counts = Record<string, number>;

export interface RecordedGroup {
  name: string;
  minSize: number;
  maxSize: number;
  targetSize: number;
  template: { labels: Labels; taints?: Taint[]; capacity: ResourceList; allocatable: ResourceList };
  autoscaled?: boolean;
  pricePerHour?: number;
  provisionSeconds?: number;
  neverProvisions?: boolean;
}

type PodFields = 'nodeSelector' | 'tolerations' | 'affinity' | 'topologySpreadConstraints' | 'volumes' | 'priority';

export interface RecordedWorkload extends Pick<PodSpec, PodFields | 'terminationGracePeriodSeconds'> {
  name: string;
  requests?: ResourceList;
  namespace?: string;
  kind?: string;
  initRequests?: ResourceList;
  hostPort?: number;
  annotations?: Labels;
  shutdownSeconds?: number;
}

export interface RecordedNode {
  name: string;
  nodeGroup: string;
  pods?: Counts;
  ready?: boolean;
  ageSeconds?: number;
  unschedulable?: boolean;
  annotations?: Labels;
  allocatable?: ResourceList;
  withoutDaemonSets?: string[];
}

export interface ScriptStep {
  at: number;
  addPods?: { workload: string; count: number; nodeName?: string };
  removePods?: { workload?: string; nodeName?: string };
  setNode?: { name: string; annotations?: Labels; ready?: boolean };
  setPdb?: { name: string; disruptionsAllowed: number };
}

export interface RecordedCase {
  flags?: Record<string, string>;
  priorities?: Record<string, string[]>;
  nodeGroups: RecordedGroup[];
  workloads: RecordedWorkload[];
  daemonSets?: RecordedWorkload[];
  mirrorPods?: RecordedWorkload[];
  nodes: RecordedNode[];
  pending?: { workload: string; count: number; ageSeconds?: number; nominatedNodeName?: string }[];
  podDisruptionBudgets?: { name: string; namespace?: string; selector?: LabelSelector; disruptionsAllowed: number }[];
  script?: ScriptStep[];
}
