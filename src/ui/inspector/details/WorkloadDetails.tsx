import { useCallback, type ReactNode } from 'react';
import type { PodView, WorkloadView } from '../../../engine/views/views';
import { formatCpu, formatLatency, formatMemory, formatNumber } from '../../../text/format';
import { useAnswer, type Question } from '../../state/hooks/use-answer';
import { useSteady } from '../../state/hooks/use-steady';
import { useText } from '../../state/text';
import { Facts, formatAmounts, LIST_PACE_MS, PodList } from './parts';

export function WorkloadDetails({ workload }: { workload: WorkloadView }): ReactNode {
  const { details } = useText().shell;
  const { cpuMilli = null, memoryBytes = null } = workload.vpa?.target ?? {};
  const target = [cpuMilli !== null && formatCpu(cpuMilli), memoryBytes !== null && formatMemory(memoryBytes)];
  const { app, job } = workload;
  const question = useCallback<Question<PodView[]>>((engine) => engine.podsOf(app), [app]);
  const pods = useAnswer(question, useSteady(workload, LIST_PACE_MS));
  const serves = workload.offered > 0;
  return (
    <>
      <Facts
        facts={[
          [details.kind, workload.kind],
          [details.ready, details.outOf(workload.readyPods, workload.replicas)],
          [details.podStatus.pending, workload.pendingPods > 0 && workload.pendingPods],
          [details.rollout, workload.stalled ? details.pastDeadline : workload.rollingOut && details.inProgress],
          [details.outcome, job?.reason ?? null],
          [details.endedPods, job && details.succeededAndFailed(job.succeeded, job.failed)],
          [details.served, serves && details.rateOutOf(workload.served, workload.offered)],
          [details.backlog, workload.backlog === null ? null : formatNumber(workload.backlog)],
          [details.latency, serves && formatLatency(workload.latencyMs)],
          [details.requestedPerPod, formatAmounts(workload.requested)],
          [details.usedPerPod, formatAmounts(workload.used)],
          [details.vpaTarget, target.filter(Boolean).join(' · ') || null],
          [details.pools, workload.pools.join(', ') || null],
        ]}
      />
      {pods && <PodList pods={pods} />}
    </>
  );
}
