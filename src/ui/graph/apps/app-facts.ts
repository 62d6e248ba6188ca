import type { ClusterView, HpaMetricView, WorkloadView } from '../../../engine/views/views';
import type { HpaGauge, VpaGauge } from '../../../engine/views/gauges';
import type { Target } from '../../state/targets';
import { hpaWithoutAnswer, vpaWithoutAnswer } from '../gauges/answers';
import { isHpaActive, isVpaActive } from '../gauges/activity';
import { verdictOf, type Verdict } from './verdict';

export interface HpaFacts extends HpaGauge {
  kind: 'hpa' | 'mpa';
  reading: HpaMetricView;
  metrics: number;
  minReplicas: number;
  maxReplicas: number;
}

export interface VpaFacts extends VpaGauge {
  kind: 'vpa' | 'mpa';
}

/** What an app's card and wires show. */
export interface AppFacts {
  app: string;
  verdict: Verdict;
  readyPods: number;
  replicas: number;
  hpa: HpaFacts | null;
  vpa: VpaFacts | null;
}

export function appFactsOf({ gauges }: ClusterView, workload: WorkloadView, guessing: boolean): AppFacts {
  const { app, readyPods, replicas, autoscalers } = workload;
  const own = gauges.apps.get(app);
  const hpa = own?.hpa && (guessing ? hpaWithoutAnswer(own.hpa) : own.hpa);
  const vpa = own?.vpa && (guessing ? vpaWithoutAnswer(own.vpa) : own.vpa);
  const { metrics = [], minReplicas = 0, maxReplicas = 0 } = workload.hpa ?? {};
  const reading = hpa && metrics[hpa.metric];
  const limits = { metrics: metrics.length, minReplicas, maxReplicas };
  return {
    app,
    verdict: verdictOf(workload, own && { ...own, hpa: hpa ?? null, vpa: vpa ?? null }),
    readyPods,
    replicas,
    hpa: hpa && reading ? { ...hpa, ...limits, reading, kind: autoscalers.includes('HPA') ? 'hpa' : 'mpa' } : null,
    vpa: vpa ? { ...vpa, kind: autoscalers.includes('VPA') ? 'vpa' : 'mpa' } : null,
  };
}

/** The gauge of the app that is open: the selected one, one that acts or waits, or the HPA that answers the selected load. */
export function openPartOf({ app, hpa, vpa }: AppFacts, selected: Target | null): 'hpa' | 'vpa' | null {
  const kind = selected?.name === app ? selected.kind : null;
  const [hpaActs, vpaActs] = [hpa && isHpaActive(hpa), vpa && isVpaActive(vpa)];
  if (vpa?.kind === kind && (hpa?.kind !== kind || (vpaActs && !hpaActs))) return 'vpa';
  if (hpa?.kind === kind || hpaActs) return 'hpa';
  if (vpaActs) return 'vpa';
  return hpa && kind === 'users' ? 'hpa' : null;
}
