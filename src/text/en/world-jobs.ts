import type { PodFailure } from '../../engine/controllers/job-evidence';
import { counted, span } from './common';

const causes: Record<PodFailure['cause'], (pod: string) => string> = {
  crashed: (pod) => `${pod} crashed`,
  deleted: (pod) => `${pod} was deleted`,
  evicted: (pod) => `${pod} was evicted`,
  preempted: (pod) => `${pod} was preempted`,
  tainted: (pod) => `a taint on its node removed ${pod}`,
  nodePressure: (pod) => `a full node evicted ${pod}`,
  nodeShutdown: (pod) => `Spot reclaimed the node of ${pod}`,
  nodeGone: (pod) => `${pod} went with its node`,
};

export const jobs = {
  title: (app: string): string => `${app}: job`,
  causes,
  started: (app: string, pods: number): string => `${app} is due, and starts ${counted(pods, 'pod')}.`,
  startedLate: (app: string, pods: number, seconds: number): string =>
    `${app} starts the run that was due ${span(seconds)} ago, with ${counted(pods, 'pod')}.`,
  finished: (app: string, pods: number): string => `${app} has finished, with ${counted(pods, 'pod')} completed.`,
  replaced: (app: string): string => `${app} is due, so its last run is deleted unfinished: its policy is Replace.`,
  postponed: (app: string): string =>
    `${app} is due, but its last run is still going and it forbids two at once. The new run waits for that one to end.`,
  waitsAtMost: (seconds: number): string => `Its starting deadline lets it wait for ${span(seconds)}.`,
  oneRun: 'However many runs are missed, only the latest is made up.',
  missed: (app: string, dueAt: string, seconds: number): string =>
    `${app} skips the run that was due at ${dueAt}, which did not start within its deadline of ${span(seconds)}.`,
  podFailedTitle: (app: string): string => `${app}: a pod failed`,
  podCounted: (name: string, cause: string, failed: number, limit: number): string =>
    `Job ${name} counts a failure because ${cause}. That makes ${failed}, and its backoffLimit allows ${limit}.`,
  podIgnored: (name: string, cause: string): string =>
    `Job ${name} has lost a pod because ${cause}. Its podFailurePolicy ignores that, so it does not count.`,
  backsOff: (seconds: number): string =>
    `It creates no pod for ${span(seconds)}. The wait doubles with each failure in a row, from 10 s to 10 min.`,
  startsOver: 'A new pod starts the work from the beginning.',
  failedTitle: (app: string): string => `${app}: job failed`,
  failed: {
    pods: (name: string, failed: number, limit: number): string =>
      `Job ${name} has failed: ${counted(failed, 'pod')} failed, and its backoffLimit allows ${limit}.`,
    restarts: (name: string, restarts: number, limit: number): string =>
      `Job ${name} has failed: its containers restarted ${counted(restarts, 'time')}, and its backoffLimit is ${limit}.`,
    deadline: (name: string, seconds: number): string =>
      `Job ${name} has failed: it was not done within its active deadline of ${span(seconds)}.`,
    policy: (name: string, cause: string, rule: number): string =>
      `Job ${name} has failed because ${cause}, which rule ${rule} of its podFailurePolicy does not allow.`,
  },
  lastFailure: (cause: string): string => `The last one failed because ${cause}.`,
  disruptionsCount: 'A pod that is evicted, preempted or deleted counts as failed, as one that crashes does.',
  deadlineCounts: 'The deadline counts from the Job’s start, with the time that its pods wait for a node.',
  deadlineOnResume:
    'Before Kubernetes 1.36, a Job fails when it resumes if its deadline passed while it was suspended.',
  final: 'Kubernetes stops its pods and does not run it again.',
  remedies: {
    ignoreDisruptions: 'Let a pod failure policy ignore disruptions, and run the Job again',
    ignoreDisruptionsLater: 'Let a pod failure policy ignore disruptions, from the next run on',
    backoffLimit: 'For its next run, remove the cause or raise backoffLimit.',
    deadline: 'For its next run, raise activeDeadlineSeconds or run more pods at once.',
  },
  working: (app: string, running: number, wanted: number): string =>
    `${app} is at work, with ${running} of ${counted(wanted, 'pod')} running.`,
  resting: (app: string): string => `${app} has no work to do at this moment, so it has no pods.`,
  suspended: 'It is suspended, and starts no pods until that is lifted.',
  failuresSoFar: (failed: number, limit: number): string =>
    `${counted(failed, 'pod')} failed so far, and its backoffLimit allows ${limit}.`,
  backingOff: (time: string): string => `After a failed pod it backs off, and creates none before ${time}.`,
  awaitsTermination: 'It replaces a pod only when the old one has stopped.',
  deadline: (time: string): string => `Its active deadline ends it at ${time} unless it is done by then.`,
  waiting: (dueAt: string): string => `The run that was due at ${dueAt} starts as soon as it may.`,
  waitingUntil: (dueAt: string, time: string): string =>
    `The run that was due at ${dueAt} starts as soon as it may, but not after ${time}.`,
  next: (schedule: string, time: string): string => `Its schedule, ${schedule}, is next due at ${time}.`,
  farOff: (schedule: string): string => `Its schedule, ${schedule}, is not due within a week.`,
};
