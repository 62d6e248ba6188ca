import { knob, type Knob } from '../knob';

export const cluster = {
  name: 'Cluster',
  title: 'Cluster settings',
  help: 'Changes apply from this moment on.',
  pages: { general: 'General', world: 'Nodes and delays', hpa: 'HPA', vpa: 'VPA', ca: 'CA', nap: 'NAP' },
  on: 'on',
  off: 'off',
  autoProvisioning: knob(
    'Auto-provisioning',
    'Creates a new pool when no existing one suits the Pending pods. Turning it off clears the resource limits.',
  ),
  limits: knob('Resource limits', 'They count whole machines, and bind every pool, hand-made ones too.'),
  cpuLimit: knob('CPU limit', 'Such as 64.', 'vCPU'),
  memoryLimit: knob('Memory limit', 'Such as 256Gi.', 'bytes'),
  gpuLimits: 'GPU limits',
  gpuLimit: (type: string): Knob => knob(type, 'GPUs in all.'),
  profile: knob('Profile', 'optimize-utilization packs pods tighter and removes nodes sooner.'),
  rules: knob('Rule set', 'GKE as it is today, or as it was in 2021.'),
  version: knob('Kubernetes version', 'An HPA can set its tolerance from 1.35, and scale to zero from 1.37.'),
  zones: knob('Zones', 'With commas. For auto-provisioned pools, and pools that name none.'),
  autoProvisioningZones: knob('Zones of new pools', 'With commas. Left empty, the cluster’s zones.'),
  needsZone: 'Name at least one zone.',
  parameters: knob('Parameters', 'Every delay and threshold, and how it is known.'),
  changed: (count: number): string => (count > 0 ? `${count} changed` : 'standard'),
  start: knob('Run start', 'System pods, history and seed: what the run begins with.'),
  basisHelp:
    'Recorded: seen on the real open-source controller. Documented: published by Google or upstream. Assumed: our own estimate. A grey value comes from the rule set.',
  bases: {
    recorded: knob('recorded', 'Seen on the real open-source controller.'),
    documented: knob('documented', 'Published by Google or upstream.'),
    assumed: knob('assumed', 'Our own estimate.'),
  },
  units: { seconds: 's', ratio: 'ratio', count: 'count', millicores: 'millicores', MiB: 'MiB' },
  reset: (name: string, value: string): string => `Reset ${name} to ${value}`,
};
