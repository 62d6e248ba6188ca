import type { AppHealth } from '../../engine/cluster/evidence';
import type { JobEvidence, JobHealth, PodFailure } from '../../engine/controllers/job-evidence';
import { IGNORE_DISRUPTIONS } from '../../kube/objects/jobs';
import type { Catalog } from '../catalog';
import type { Explanation, Remedy, Step } from '../explanation';
import { formatClock } from '../format';
import { note } from './parts';

type At<Stage extends JobEvidence['stage']> = Extract<JobEvidence, { stage: Stage }>;

const describeCause = ({ cause, pod }: PodFailure, t: Catalog): string => t.world.jobs.causes[cause](pod);

function ignoreDisruptions({ app, isScheduled }: At<'failed'>, t: Catalog): Remedy {
  const { remedies } = t.world.jobs;
  // Kubernetes accepts a failure policy only with these two.
  const needed = { podReplacementPolicy: null, template: { spec: { restartPolicy: 'Never' } } };
  const spec = { podFailurePolicy: { rules: [IGNORE_DISRUPTIONS] }, ...needed };
  const patch = { spec: isScheduled ? { jobTemplate: { spec } } : spec };
  return {
    text: isScheduled ? remedies.ignoreDisruptionsLater : remedies.ignoreDisruptions,
    changes: [{ patch: { kind: isScheduled ? 'CronJob' : 'Job', name: app, patch } }],
  };
}

function explainFailure(evidence: At<'failed'>, t: Catalog): Omit<Explanation, 'title'> {
  const words = t.world.jobs;
  const { name, failure, hasFailurePolicy } = evidence;
  const final = note(words.final);
  const moreTries = { text: words.remedies.backoffLimit };
  switch (failure.cause) {
    case 'pods': {
      const { failed, backoffLimit, last } = failure;
      const rule = last.cause === 'crashed' ? [] : [note(words.disruptionsCount)];
      return {
        sentence: words.failed.pods(name, failed, backoffLimit),
        steps: [{ outcome: 'hold', text: words.lastFailure(describeCause(last, t)) }, ...rule, final],
        remedies: last.disrupted && !hasFailurePolicy ? [ignoreDisruptions(evidence, t), moreTries] : [moreTries],
      };
    }
    case 'restarts': {
      const sentence = words.failed.restarts(name, failure.restarts, failure.backoffLimit);
      return { sentence, steps: [final], remedies: [moreTries] };
    }
    case 'deadline':
      return {
        sentence: words.failed.deadline(name, failure.deadlineSeconds),
        steps: [note(failure.onResume ? words.deadlineOnResume : words.deadlineCounts), final],
        remedies: [{ text: words.remedies.deadline }],
      };
    case 'policy':
      return { sentence: words.failed.policy(name, describeCause(failure.last, t), failure.rule + 1), steps: [final] };
  }
}

function explainPodFailure(evidence: At<'podFailed'>, t: Catalog): Explanation {
  const words = t.world.jobs;
  const { app, name, failure, counted, failed, backoffLimit, backoffSeconds } = evidence;
  const cause = describeCause(failure, t);
  return {
    title: words.podFailedTitle(app),
    sentence: counted ? words.podCounted(name, cause, failed, backoffLimit) : words.podIgnored(name, cause),
    steps: [...(backoffSeconds > 0 ? [note(words.backsOff(backoffSeconds))] : []), note(words.startsOver)],
  };
}

export function explainJobStage(evidence: JobEvidence, t: Catalog): Explanation {
  const words = t.world.jobs;
  const { app, pods } = evidence;
  const title = words.title(app);
  switch (evidence.stage) {
    case 'started': {
      const { lateSeconds } = evidence;
      if (lateSeconds === 0) return { title, sentence: words.started(app, pods) };
      return { title, sentence: words.startedLate(app, pods, lateSeconds), steps: [note(words.oneRun)] };
    }
    case 'finished':
      return { title, sentence: words.finished(app, pods) };
    case 'replaced':
      return { title, sentence: words.replaced(app) };
    case 'postponed': {
      const { deadlineSeconds } = evidence;
      const limit = deadlineSeconds === null ? [] : [note(words.waitsAtMost(deadlineSeconds))];
      return { title, sentence: words.postponed(app), steps: [...limit, note(words.oneRun)] };
    }
    case 'missed':
      return { title, sentence: words.missed(app, formatClock(evidence.dueAt), evidence.deadlineSeconds) };
    case 'podFailed':
      return explainPodFailure(evidence, t);
    case 'failed':
      return { title: words.failedTitle(app), ...explainFailure(evidence, t), message: evidence.message };
  }
}

export function explainJobHealth({ app, replicas, readyPods }: AppHealth, job: JobHealth, t: Catalog): Explanation {
  const words = t.world.jobs;
  const { schedule, suspended, nextRunAt, postponed, failed, backoffUntil, deadlineAt } = job;
  const steps: Step[] = [];
  const hold = (text: string, until?: number): void => void steps.push({ outcome: 'hold', text, until });
  if (suspended) hold(words.suspended);
  if (failed > 0) steps.push(note(words.failuresSoFar(failed, job.backoffLimit)));
  if (backoffUntil !== null) hold(words.backingOff(formatClock(backoffUntil)), backoffUntil);
  if (job.awaitsTermination) hold(words.awaitsTermination);
  if (deadlineAt !== null) steps.push({ ...note(words.deadline(formatClock(deadlineAt))), until: deadlineAt });
  if (postponed) {
    const { dueAt, expiresAt } = postponed;
    if (expiresAt === null) hold(words.waiting(formatClock(dueAt)));
    else hold(words.waitingUntil(formatClock(dueAt), formatClock(expiresAt)), expiresAt);
  }
  if (schedule !== null && !suspended) {
    if (nextRunAt === null) steps.push(note(words.farOff(schedule)));
    else steps.push({ ...note(words.next(schedule, formatClock(nextRunAt))), until: nextRunAt });
  }
  return {
    title: words.title(app),
    sentence: replicas > 0 ? words.working(app, readyPods, replicas) : words.resting(app),
    steps,
  };
}
