import type { PodEnd } from '../cluster/world';

/** `name` is the Job's, which for a CronJob is that of one run. */
interface About {
  app: string;
  name: string;
}

export interface PodFailure {
  pod: string;
  cause: Exclude<PodEnd, 'completed'>;
  /** It has the condition DisruptionTarget. */
  disrupted: boolean;
  /** Null if no kubelet reported one. */
  exitCode: number | null;
}

/** Why a Job failed. */
export type JobFailure =
  | { cause: 'pods'; failed: number; backoffLimit: number; last: PodFailure }
  | { cause: 'restarts'; restarts: number; backoffLimit: number }
  | { cause: 'deadline'; deadlineSeconds: number; onResume: boolean }
  | { cause: 'policy'; rule: number; last: PodFailure };

/** `message` is that of the Job's condition. */
export type JobOutcome = { reason: string; message: string; failure: JobFailure | null };

export type JobEvidence = { kind: 'world.job'; pods: number } & About &
  (
    | { stage: 'started'; lateSeconds: number }
    | { stage: 'finished' | 'replaced' }
    | { stage: 'postponed'; deadlineSeconds: number | null }
    | { stage: 'missed'; dueAt: number; deadlineSeconds: number }
    | {
        stage: 'podFailed';
        failure: PodFailure;
        /** False if the failure policy ignores it. */
        counted: boolean;
        failed: number;
        backoffLimit: number;
        backoffSeconds: number;
      }
    | {
        stage: 'failed';
        failure: JobFailure;
        message: string;
        isScheduled: boolean;
        hasFailurePolicy: boolean;
      }
  );

/** The current state of a Job or CronJob. With several runs, the figures are the latest one's. */
export interface JobHealth {
  schedule: string | null;
  suspended: boolean;
  /** Null if no run is due within a week. */
  nextRunAt: number | null;
  /** When a run was due that has not started, and when that stops being possible. */
  postponed: { dueAt: number; expiresAt: number | null } | null;
  failed: number;
  backoffLimit: number;
  /** When the back-off lets it create pods again. */
  backoffUntil: number | null;
  /** It replaces no pod before the old one has stopped. */
  awaitsTermination: boolean;
  deadlineAt: number | null;
}
