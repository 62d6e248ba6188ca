import type { CaOptions, ResourceLimit } from '../../../../src/engine/ca/options';
import type { Expander } from '../../../../src/gke/parameters/node-autoscalers';
import { resolveRules, type Rules } from '../../../../src/gke/rules';
import { toSeconds } from '../../../../src/kube/duration';
import { GI } from '../../../../src/kube/quantity';

const isOn = (text: string): boolean => text === 'true';

/** Each upstream flag as parameters of a rule set. */
const PARAMETERS_BY_FLAG: Record<string, (text: string) => Partial<Rules>> = {
  'scan-interval': (text) => ({ caScanSeconds: toSeconds(text) }),
  'balance-similar-node-groups': (text) => ({ caLocationPolicy: isOn(text) ? 'BALANCED' : 'ANY' }),
  'new-pod-scale-up-delay': (text) => ({ caNewPodDelaySeconds: toSeconds(text) }),
  'expendable-pods-priority-cutoff': (text) => ({ caExpendableBelowPriority: Number(text) }),
  'max-nodes-total': (text) => ({ caMaxNodesTotal: Number(text) }),
  'max-nodes-per-scaleup': (text) => ({ caMaxNodesPerScaleUp: Number(text) }),
  'max-node-provision-time': (text) => ({ caProvisionTimeoutSeconds: toSeconds(text) }),
  'initial-node-group-backoff-duration': (text) => ({ caBackoffSeconds: toSeconds(text) }),
  'max-node-group-backoff-duration': (text) => ({ caMaxBackoffSeconds: toSeconds(text) }),
  'node-group-backoff-reset-timeout': (text) => ({ caBackoffResetSeconds: toSeconds(text) }),
  'enforce-node-group-min-size': (text) => ({ caEnforceMinSize: isOn(text) }),
  'force-ds': (text) => ({ caForceDaemonSets: isOn(text) }),
  'ok-total-unready-count': (text) => ({ caOkUnreadyNodes: Number(text) }),
  'max-total-unready-percentage': (text) => ({ caMaxUnreadyShare: Number(text) / 100 }),
  'scale-down-utilization-threshold': (text) => ({ caUtilizationThreshold: Number(text) }),
  'scale-down-gpu-utilization-threshold': (text) => ({ caGpuUtilizationThreshold: Number(text) }),
  'scale-down-unneeded-time': (text) => ({ caUnneededSeconds: toSeconds(text) }),
  'scale-down-unready-time': (text) => ({ caUnreadySeconds: toSeconds(text) }),
  'scale-down-delay-after-add': (text) => ({ caDelayAfterAddSeconds: toSeconds(text) }),
  'scale-down-delay-after-delete': (text) => ({ caDelayAfterDeleteSeconds: toSeconds(text) }),
  // It follows a failure to taint a node, which can happen neither in a recording nor in the simulation.
  'scale-down-delay-after-failure': () => ({}),
  'scale-down-delay-type-local': (text) => ({ caDelayPerGroup: isOn(text) }),
  'unremovable-node-recheck-timeout': (text) => ({ caRecheckSeconds: toSeconds(text) }),
  'ignore-daemonsets-utilization': (text) => ({ caIgnoreDaemonSets: isOn(text) }),
  'ignore-mirror-pods-utilization': (text) => ({ caIgnoreMirrorPods: isOn(text) }),
  'max-scale-down-parallelism': (text) => ({ caMaxDeletions: Number(text) }),
  'max-drain-parallelism': (text) => ({ caMaxDrains: Number(text) }),
  'node-delete-delay-after-taint': (text) => ({ caDelayAfterTaintSeconds: toSeconds(text) }),
  'max-graceful-termination-sec': (text) => ({ caMaxGraceSeconds: Number(text) }),
  'max-pod-eviction-time': (text) => ({ caMaxEvictionSeconds: toSeconds(text) }),
  'skip-nodes-with-system-pods': (text) => ({ caSystemPodsBlock: isOn(text) ? 'always' : 'never' }),
  'skip-nodes-with-local-storage': (text) => ({ caLocalStorageBlocks: isOn(text) }),
  'skip-nodes-with-custom-controller-pods': (text) => ({ caCustomControllersBlock: isOn(text) }),
  'min-replica-count': (text) => ({ caMinReplicas: Number(text) }),
};

/** Where the defaults of 1.30.7 are not those of the `gke-2021` rule set. */
const UPSTREAM_FLAGS = {
  expander: 'random',
  'balance-similar-node-groups': 'false',
  'max-nodes-total': '0',
  'cores-total': '0:320000',
  'memory-total': '0:6400000',
  'gpu-total': '',
};

function limitOf(resource: string, range: string, unit: number): ResourceLimit {
  const [min, max] = range.split(':');
  return { resource, min: Number(min) * unit, max: Number(max) * unit };
}

export function optionsFromFlags(flags: Record<string, string> = {}): CaOptions {
  const {
    expander,
    'cores-total': cores,
    'memory-total': memory,
    'gpu-total': gpus,
    ...others
  } = { ...UPSTREAM_FLAGS, ...flags };
  const overrides: Partial<Rules> = {};
  for (const [flag, text] of Object.entries(others)) {
    const read = PARAMETERS_BY_FLAG[flag];
    if (!read) throw new Error(`The flag --${flag} is not simulated`);
    Object.assign(overrides, read(text));
  }
  const gpuLimits = [...gpus.matchAll(/([^,:]+):(\d+:\d+)/g)].map(([, type = '', range = '']) =>
    limitOf(type, range, 1),
  );
  return {
    ...resolveRules('gke-2021', overrides),
    expanders: expander.split(',') as Expander[],
    limits: [limitOf('cpu', cores, 1000), limitOf('memory', memory, GI), ...gpuLimits],
    keepLastNode: false,
  };
}
