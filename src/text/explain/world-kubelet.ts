import type { PodState } from '../../engine/cluster/evidence';
import type { KubeletEvidence, ProbeFailure } from '../../engine/kubelet/evidence';
import { KINDS } from '../../kube/kinds';
import { patchPodSpec } from '../../scenario/pod-patch';
import type { Catalog } from '../catalog';
import type { Explanation, Remedy, Step } from '../explanation';
import { note } from './parts';
import { explainOverload } from './world-calls';

/** A start-up time varies, so a fix allows this many times as long. */
const STARTUP_MARGIN = 2;

function allowStartup({ target, container, deadline, startupSeconds }: ProbeFailure, t: Catalog): Remedy {
  const words = t.world.kubelet.probeFailed;
  const { probe, periodSeconds } = deadline;
  const failureThreshold = Math.ceil((STARTUP_MARGIN * startupSeconds) / periodSeconds) + 1;
  const text =
    probe === 'startupProbe'
      ? words.raiseThreshold(failureThreshold)
      : words.addStartupProbe((failureThreshold - 1) * periodSeconds);
  const containers = [{ name: container, startupProbe: { periodSeconds, failureThreshold } }];
  // Only these replace a pod that is not Ready when their template changes.
  const rollsOut = KINDS[target.kind].hashLabel !== undefined || target.kind === 'DaemonSet';
  return rollsOut ? { text, changes: [patchPodSpec(target, { containers })] } : { text };
}

export function startingSteps(state: Extract<PodState, { state: 'starting' }>, t: Catalog): Step[] {
  const words = t.world.kubelet.starting;
  const { startupSeconds, readySeconds, since } = state;
  const steps: Step[] = [];
  if (startupSeconds > 0) steps.push({ ...note(words.app(startupSeconds)), until: since + startupSeconds });
  if (readySeconds > Math.max(1, startupSeconds)) {
    steps.push({ outcome: 'hold', text: words.probes(readySeconds - startupSeconds), until: since + readySeconds });
  }
  return steps;
}

export function explainKubelet(evidence: KubeletEvidence, t: Catalog): Explanation {
  const words = t.world.kubelet;
  switch (evidence.kind) {
    case 'world.probe-failed': {
      const { pod, target, container, startupSeconds, restarts } = evidence;
      const { probe, seconds, periodSeconds, failureThreshold } = evidence.deadline;
      const firstAt = seconds - (failureThreshold - 1) * periodSeconds;
      return {
        title: words.probeFailed.title(target.app, probe),
        sentence: words.probeFailed.sentence(pod, probe, startupSeconds, seconds),
        steps: [
          { outcome: 'hold', text: words.probeFailed.tries(container, failureThreshold, periodSeconds, firstAt) },
          ...(restarts > 0 ? [note(words.probeFailed.restarts(restarts))] : []),
        ],
        remedies: [allowStartup(evidence, t)],
      };
    }
    case 'world.probe-overload':
      return explainOverload(evidence, t);
    case 'world.resize-restart':
      return {
        title: words.resizeRestart.title(evidence.app),
        sentence: words.resizeRestart.sentence(evidence.pod, evidence.container, evidence.resource),
        steps: [note(words.resizeRestart.unready)],
        remedies: [{ text: words.resizeRestart.remedy }],
      };
    case 'world.memory-pressure':
      return {
        title: words.memoryPressure.title(evidence.node),
        sentence: words.memoryPressure.sentence(evidence.node),
        steps: [{ outcome: 'hold', text: words.memoryPressure.until, until: evidence.until }],
        remedies: [{ text: t.world.memoryEviction.remedy }],
      };
    case 'world.forced-stop': {
      const { app, pod, graceSeconds, preStopSeconds, shutdownSeconds } = evidence;
      return {
        title: words.forcedStop.title(app),
        sentence: words.forcedStop.sentence(pod, graceSeconds, preStopSeconds + shutdownSeconds),
        steps: [
          ...(preStopSeconds > 0 ? [note(words.forcedStop.hook(preStopSeconds))] : []),
          note(words.forcedStop.limits),
        ],
      };
    }
  }
}
