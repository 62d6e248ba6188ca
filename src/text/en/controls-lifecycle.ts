import { knob } from '../knob';

export const lifecycle = {
  label: 'Probes, hooks, disk and resizing',
  startupProbe: knob('Startup probe', 'Restarts an app that starts too slowly. The other probes wait for it.'),
  readinessProbe: knob('Readiness probe', 'The pod gets requests only once this has passed.'),
  livenessProbe: knob('Liveness probe', 'Without a startup probe, it too restarts an app that starts too slowly.'),
  initialDelay: knob('Initial delay', 'Before the first try.', 's'),
  period: knob('Period', 'Between tries.', 's'),
  timeout: knob('Timeout', 'An overloaded pod may not answer in time.', 's'),
  unreadyThreshold: knob('Failure threshold', 'Failures in a row to stop being Ready.'),
  successThreshold: knob('Success threshold', 'Passes in a row to be Ready.'),
  failureThreshold: knob('Failure threshold', 'Failures in a row to restart.'),
  postStart: knob('postStart sleep', 'Before the first probe.', 's'),
  preStop: knob('preStop sleep', 'Before the stop signal, within the grace period.', 's'),
  storage: knob('Ephemeral storage', 'Reserved on the node’s disk, such as 10Gi.', 'bytes'),
  restartOn: {
    cpu: knob('Restart when CPU is resized', 'When a VPA changes it in place.'),
    memory: knob('Restart when memory is resized', 'For an app that reads its memory size only at start-up.'),
  },
};
