import type { VpaResource } from '../../kube/objects/autoscalers';
import { servingNameOf } from '../cluster/meters';
import type { Pod, Workload, World } from '../cluster/world';
import type { Finding } from '../history/decision';
import type { VpaView } from '../views/views';
import { usageCharts } from './charts';
import { contestedBy, findConflict } from './conflict';
import type { VpaEntry } from './entries';
import { recommendationFinding, silenceFinding } from './findings';
import type { ContainerRecommendation } from './recommender';
import { mostSignificant, reviewWorkload } from './review';

/** Explains one pod, or the whole workload if the pod is null. */
export function inspectVpa(world: World, workload: Workload, pod: Pod | null): Finding[] {
  const entry = world.vpa.byApp.get(workload.app);
  if (!entry) return [];
  const conflict = pod ? null : findConflict(world, workload);
  const warnings = conflict ? [conflict] : [];
  if (entry.silence) return [...warnings, silenceFinding(world, entry, entry.silence)];
  const verdicts = reviewWorkload(world, entry, workload).filter((verdict) => !pod || verdict.pod.source === pod);
  const charts = usageCharts(world.vpa.usage.get(entry.app)?.aggregates ?? [], entry.recommendation);
  return [...warnings, recommendationFinding(world, entry, mostSignificant(world, entry, verdicts), charts)];
}

export function forServingContainer(
  { recommendation }: VpaEntry,
  workload: Workload,
): ContainerRecommendation | undefined {
  const name = servingNameOf(workload);
  return recommendation.find(({ containerName }) => containerName === name);
}

export function viewVpa(world: World, workload: Workload): VpaView | null {
  const entry = world.vpa.byApp.get(workload.app);
  if (!entry) return null;
  const target = forServingContainer(entry, workload)?.target;
  return { target: { cpuMilli: target?.cpu ?? null, memoryBytes: target?.memory ?? null } };
}

export function contestedResources(world: World, { app }: Workload): VpaResource[] {
  return [...new Set(world.hpa.byApp.get(app)?.flatMap((entry) => contestedBy(world, entry)))];
}
