import type { Limit } from '../../engine/traffic/bottleneck';
import { counted, listed, span } from './common';

const limits: Record<Limit, (name: string) => string> = {
  noPods: (name) => `${name} has no Ready pod`,
  lostNode: (name) => `some requests to ${name} still go to pods on a dead node`,
  cpu: (name) => `the pods of ${name} have no CPU to spare`,
  nodeCpu: (name) => `the nodes under the pods of ${name} have no CPU left`,
  maxCpu: (name) => `each pod of ${name} uses all the CPU that it can (maxCpu)`,
  concurrency: (name) => `each pod of ${name} works on as many requests as its concurrency allows`,
  sticky: (name) => `the clients of ${name} keep their connections to its old pods, while the new ones have room`,
  maxRps: (name) => `${name} is at its limit of requests per second`,
  maxConnections: (name) => `${name} has no connections left for further pods`,
  slow: (name) => `requests that wait for ${name} use up its callers’ concurrency`,
  timeout: (name) => `calls time out while they wait for ${name}`,
  missing: (name) => `${name} does not exist, so every call to it fails`,
};

export const calls = {
  limits,
  waitsFor: (app: string, name: string): string => `${app} is fine; it waits for ${name}.`,
  mostlyWaits: (app: string, name: string): string => `For most of each request, ${app} waits for ${name}.`,
  failsWith: (app: string, name: string): string => `${app} is held back by ${name}.`,
  short: (app: string, served: string, offered: string, cause: string): string =>
    `${app} serves only ${served} of ${offered} rps, because ${cause}.`,
  slowed: (app: string, cause: string): string => `${app} is slow, because ${cause}.`,
  bottleneck: (cause: string): string => `The bottleneck is that ${cause}.`,
  countsRetries: 'Each retry is counted as a request.',
  podsCannotHelp: (app: string): string => `More pods of ${app} cannot help.`,
  podsHarm: (app: string): string => `More pods of ${app} cannot help: they get no connection, and fail their share.`,
  podsHelpLate: (app: string): string => `More pods of ${app} cannot help until its clients reconnect.`,
  average: 'An HPA sees the average of the busy pods and the idle ones.',
  storm: (name: string): string => `This is a retry storm: ${name} could serve its load if nothing were retried.`,
  remedies: {
    stopRetries: (apps: string[]): string => `Turn off the retries of ${listed(apps)} until the queue has drained`,
    addPods: (app: string): string => `Give ${app} more pods`,
    addPodsNotCpu: (app: string): string => `Give ${app} more pods. A larger CPU request or limit changes nothing`,
    raiseConcurrency: (app: string): string => `Give ${app} more pods, or a higher concurrency`,
    reconnect: (app: string, seconds: number): string => `Have the clients of ${app} reconnect every ${span(seconds)}`,
    relieve: (name: string): string => `Give ${name} more capacity, or call it less often`,
    fewerConnections: (name: string): string =>
      `Hold fewer connections to ${name} in each pod, run fewer and larger pods, or raise its maxConnections`,
    speedUp: (name: string): string => `Make ${name} answer sooner`,
    allowTime: (name: string): string => `Make ${name} answer sooner, or allow the call more time`,
    restore: (name: string): string => `Create ${name} again, or remove the calls to it`,
  },
  deleted: {
    title: (app: string): string => `${app} is still called`,
    sentence: (app: string, callers: string[]): string =>
      `${app} was deleted, but is still in the calls of ${listed(callers)}. Every call to it fails.`,
  },
  overload: {
    probes: { readinessProbe: 'readiness probe', livenessProbe: 'liveness probe' },
    title: (app: string, probe: string): string => `${app}: ${probe} fails under load`,
    sentence: (pod: string, probe: string, seconds: number, failures: number): string =>
      `${pod} was overloaded, so its ${probe} got no answer within ${span(seconds)} ${counted(failures, 'time')} in a row.`,
    readinessProbe: 'It gets no requests until it passes again, so the other pods take its share and may fail too.',
    livenessProbe: 'The kubelet restarts its container, so the other pods take its share and may fail too.',
    raiseTimeout: (probe: string, seconds: number): string => `Raise the ${probe}’s timeoutSeconds to ${seconds}`,
  },
};
