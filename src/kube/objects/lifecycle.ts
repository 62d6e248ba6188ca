import { countField } from '../schema/fields';
import { isFields } from '../schema/plain-data';
import { condensed, ignored, unsimulated } from '../schema/prune';
import { atMostOne, ruled } from '../schema/rules';
import { z } from '../schema/zod';
import { readSleep } from '../sleep-command';

// A container's probes, hooks and resize policy.

/** The API server's defaults for a field that is absent or 0. */
export const PROBE_DEFAULTS = { timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 };

const PROBE_HANDLERS = ['exec', 'httpGet', 'tcpSocket', 'grpc'];

const probeFields = z.strictObject({
  initialDelaySeconds: countField.optional(),
  timeoutSeconds: countField.optional(),
  periodSeconds: countField.optional(),
  successThreshold: countField.optional(),
  failureThreshold: countField.optional(),
  terminationGracePeriodSeconds: countField.optional(),
  ...ignored(PROBE_HANDLERS.join(' ')),
});

const LOCAL_CHECK = /^(\S*\/)?(cat|test|\[|ls|stat|find|grep|pgrep|pidof|ps|true|echo|exit)(\s|$)/;

/** Whether every part of the command looks only at files or processes. */
function isLocalCheck(exec: Record<string, unknown>): boolean {
  if (!Array.isArray(exec.command)) return true;
  const script = exec.command.join(' ').replace(/^\S*sh -\w*c /, '');
  return script.split(/[;&|\n`]|\$\(/).every((part) => !part.trim() || LOCAL_CHECK.test(part.trim()));
}

/** A handler that the app does not have to answer is kept, without its values. No handler means a request to the app. */
const runningProbeFields = probeFields.extend({
  tcpSocket: condensed(z.strictObject({}).optional(), (handler) => (isFields(handler) ? {} : null)),
  exec: condensed(z.strictObject({}).optional(), (handler) => (isFields(handler) && isLocalCheck(handler) ? {} : null)),
});

export const handlerOf = ({ tcpSocket, exec }: Probe): 'tcpSocket' | 'exec' | 'httpGet' =>
  tcpSocket ? 'tcpSocket' : exec ? 'exec' : 'httpGet';

/** Saved scenarios may hold a startup probe of which only the delay was kept. Its real threshold is unknown. */
export const isDelayOnly = ({ periodSeconds, failureThreshold }: Probe): boolean =>
  periodSeconds === undefined && failureThreshold === undefined;

/** A probe with a handler was imported in full, so a missing threshold is the default. */
function withKnownThreshold(probe: unknown): unknown {
  const isWhole = isFields(probe) && PROBE_HANDLERS.some((handler) => probe[handler]);
  return isWhole && isDelayOnly(probe) ? { ...probe, failureThreshold: PROBE_DEFAULTS.failureThreshold } : probe;
}

/** A command may hold secrets, so it becomes a plain `sleep` that takes as long. */
function withSleepOnly(exec: unknown, nameAsUnsimulated: () => void): unknown {
  if (!isFields(exec) || !Array.isArray(exec.command)) return exec;
  const { seconds, isComplete } = readSleep(exec.command.map(String));
  if (!isComplete) nameAsUnsimulated();
  return isComplete || seconds > 0 ? { ...exec, command: ['sleep', String(seconds)] } : undefined;
}

const hookField = ruled(
  z.strictObject({
    sleep: z.strictObject({ seconds: countField }).optional(),
    exec: condensed(z.strictObject({ command: z.array(z.string()).optional() }).optional(), withSleepOnly),
    // The manifest does not say how long these take.
    ...unsimulated('httpGet tcpSocket'),
  }),
  (hook, report) => atMostOne(hook, ['sleep', 'exec'], report),
);

const lifecycleField = z.strictObject({
  postStart: hookField.optional(),
  preStop: hookField.optional(),
  ...ignored('stopSignal'),
});

const resizePolicyField = z.strictObject({
  resourceName: z.enum(['cpu', 'memory']),
  restartPolicy: z.enum(['NotRequired', 'RestartContainer']).optional(),
});

export const lifecycleFields = {
  startupProbe: condensed(probeFields.optional(), (probe, _name, isPatch) =>
    isPatch ? probe : withKnownThreshold(probe),
  ),
  readinessProbe: runningProbeFields.optional(),
  livenessProbe: runningProbeFields.optional(),
  lifecycle: lifecycleField.optional(),
  resizePolicy: z.array(resizePolicyField).optional(),
};

/** Removes hooks that are empty because their duration is unknown. */
export function withoutEmptyHooks<T extends { lifecycle?: z.infer<typeof lifecycleField> }>(container: T): T {
  const hooks = Object.entries(container.lifecycle ?? {}).filter(([, hook]) => hook?.sleep ?? hook?.exec);
  if (hooks.length > 0) container.lifecycle = Object.fromEntries(hooks);
  else delete container.lifecycle;
  return container;
}

export type Probe = z.infer<typeof runningProbeFields>;
export type Hook = z.infer<typeof hookField>;

export const hookSeconds = (hook: Hook | undefined): number =>
  hook?.sleep?.seconds ?? (hook?.exec?.command ? readSleep(hook.exec.command).seconds : 0);
