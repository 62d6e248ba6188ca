import { TriangleAlert } from 'lucide-react';
import { useCallback, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { PodView } from '../../../engine/views/views';
import { isScalable, podTemplateOf, qualifiedName, type WorkloadManifest } from '../../../kube/manifests';
import { podRequests } from '../../../kube/requests';
import { formatCpu, formatLatency, formatMemory, formatNumber } from '../../../text/format';
import { useShownControls } from '../../state/guide';
import { useAnswer, type Question } from '../../state/hooks/use-answer';
import { usePaced } from '../../state/hooks/use-paced';
import { useFullText } from '../../state/full-text';
import { workloadOf } from '../../state/view-selectors';
import { findWorkload } from '../controls/lookups';
import { useDeclared } from '../controls/use-declared';
import { AppKnobs } from '../knobs/AppKnobs';
import { WorkloadKnobs } from '../knobs/WorkloadKnobs';
import { Facts, Section } from '../parts/layout';
import { formatAmounts, LIST_PACE_MS, PodList } from '../parts/lists';
import { AppMark, Head } from '../parts/Sheet';
import { Why } from '../why/Why';

function Contested({ app }: { app: string }): ReactNode {
  const { panel } = useFullText().controls;
  const contested = usePaced(
    useShallow(({ view }) => workloadOf(view, app)?.contested ?? []),
    LIST_PACE_MS,
  );
  if (contested.length === 0) return null;
  return (
    <p className="flex gap-1.5 rounded-lg bg-warning-soft p-2 text-xs text-warning-ink">
      <TriangleAlert aria-hidden className="mt-px size-3.5 shrink-0" />
      {panel.contested(contested)}
    </p>
  );
}

/** Without this, the request knobs would read as what the pods have. */
function Overridden({ workload }: { workload: WorkloadManifest }): ReactNode {
  const { inspector } = useFullText();
  const app = qualifiedName(workload.metadata);
  const ofPods = usePaced(({ view }) => {
    const live = workloadOf(view, app);
    // During a plain rollout the requests converge on the manifest's.
    const isKnown = live && (live.vpa || !live.rollingOut) && live.requested.cpuMilli + live.requested.memoryBytes > 0;
    return isKnown ? formatAmounts(live.requested) : null;
  }, LIST_PACE_MS);
  if (ofPods === null || ofPods === formatAmounts(podRequests(podTemplateOf(workload).spec))) return null;
  return <p className="rounded-lg bg-vpa-soft p-2 text-xs text-vpa-ink">{inspector.overridden(ofPods)}</p>;
}

function Details({ app }: { app: string }): ReactNode {
  const { shell, inspector } = useFullText();
  const { details } = shell;
  const workload = usePaced(({ view }) => workloadOf(view, app), LIST_PACE_MS);
  const question = useCallback<Question<PodView[]>>((engine) => engine.podsOf(app), [app]);
  const pods = useAnswer(question, workload) ?? [];
  if (!workload) return null;
  const { cpuMilli = null, memoryBytes = null } = workload.vpa?.target ?? {};
  const target = [cpuMilli !== null && formatCpu(cpuMilli), memoryBytes !== null && formatMemory(memoryBytes)];
  const { job } = workload;
  const serves = workload.offered > 0;
  return (
    <>
      <Section title={inspector.now}>
        <Facts
          facts={[
            [details.ready, details.outOf(workload.readyPods, workload.replicas)],
            [details.podStatus.pending, workload.pendingPods > 0 && workload.pendingPods],
            [
              details.rollout,
              workload.stalled
                ? details.pastDeadline
                : workload.updateHeld
                  ? details.heldBack
                  : workload.rollingOut && details.inProgress,
            ],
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
      </Section>
      {pods.length > 0 && (
        <Section title={details.pods} aside={formatNumber(pods.length)}>
          <PodList pods={pods} />
        </Section>
      )}
    </>
  );
}

export function WorkloadSheet({ name: app }: { name: string }): ReactNode {
  const { inspector, controls } = useFullText();
  const config = useDeclared();
  const workload = findWorkload(config, app);
  const shows = useShownControls();
  const serves = workload && (isScalable(workload) || config.apps[app]?.load !== undefined);
  const about = workload && inspector.about.workload(workload.kind, controls.workload.kinds[workload.kind]);
  return (
    <>
      <Head mark={<AppMark app={app} />} title={app} about={about}>
        {workload && <WorkloadKnobs workload={workload} config={config} />}
        {serves && shows() && <AppKnobs workload={workload} apps={config.apps} />}
        {workload && <Overridden workload={workload} />}
        <Contested app={app} />
      </Head>
      <Why />
      <Details app={app} />
    </>
  );
}
