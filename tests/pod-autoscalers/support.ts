import { expect } from 'vitest';
import { inspect } from '../../src/engine/views/inspect';
import { listVpaObjects } from '../../src/engine/vpa/status';
import { toAmount } from '../../src/kube/requests';
import type { Change } from '../../src/scenario/actions';
import { readScenario } from '../../src/scenario/read';
import { english } from '../../src/text/catalog';
import { explain } from '../../src/text/explain/explain';
import { manifest, targetRef } from '../support/manifests';
import { buildScenario, type Run } from '../support/run';
import type { Scenario } from '../../src/scenario/scenario';

export const resourceMetric = (name: string, target: object): object => ({
  type: 'Resource',
  resource: { name, target },
});
export const utilization = (averageUtilization: number): object => ({ type: 'Utilization', averageUtilization });
export const averageValue = (value: string): object => ({ type: 'AverageValue', averageValue: value });

export function hpa(metrics: object[] | undefined, spec: object = {}, name = 'web'): object {
  return manifest('HorizontalPodAutoscaler', name, {
    scaleTargetRef: targetRef('web'),
    maxReplicas: 60,
    metrics,
    ...spec,
  });
}

export function vpa(updatePolicy: object, ...containerPolicies: object[]): object {
  const resourcePolicy = containerPolicies.length > 0 ? { containerPolicies } : undefined;
  return manifest('VerticalPodAutoscaler', 'web', { targetRef: targetRef('web'), updatePolicy, resourcePolicy });
}

export function mpa(name: string, cpuPercent: number, constraints: object): object {
  return manifest('MultidimPodAutoscaler', name, {
    scaleTargetRef: targetRef(name),
    goals: { metrics: [resourceMetric('cpu', utilization(cpuPercent))] },
    constraints: { containerControlledResources: ['memory'], ...constraints },
    policy: { updateMode: 'Auto' },
  });
}

interface Setting {
  /** How the app `web` behaves; a request costs 10 ms of CPU. */
  web: object;
  cluster?: object;
  history?: string;
  timeline?: object[];
}

/** By default on a fixed pool with room for everything. */
export function webScenario({ web, cluster, ...rest }: Setting, ...manifests: object[]): Scenario {
  const nodePools = [{ name: 'main', machineType: 'e2-standard-16', nodes: 3 }];
  const spec = {
    cluster: { systemPods: 'none', nodePools, ...cluster },
    apps: { web: { cpuPerRequest: '10ms', memory: '100Mi', ...web } },
    ...rest,
  };
  return buildScenario(spec, ...manifests);
}

/** As a user imports manifests, with no Scenario document. */
export const importObjects = (...manifests: object[]) =>
  readScenario([{ name: 'app.yaml', text: manifests.map((each) => JSON.stringify(each)).join('\n---\n') }]);

/** The one-click changes that the Why panel offers on the workload under this label. */
export function remedy(run: Run, app: string, label: string): Change[] {
  const offered = inspect(run.world, { kind: 'workload', name: app }).findings.flatMap(
    (finding) => explain(finding, english).remedies ?? [],
  );
  const changes = offered.find(({ text }) => text.includes(label))?.changes;
  if (!changes) throw new Error(`No remedy "${label}" among: ${offered.map(({ text }) => text).join('; ')}`);
  return changes;
}

/** Both on the workload at this moment and in the feed. */
export function expectExplained(run: Run, app: string, ...phrases: string[]): void {
  for (const phrase of phrases) {
    expect(run.why('workload', app)).toContain(phrase);
    expect(run.feed()).toContain(phrase);
  }
}

export const replicaSteps = (run: Run, app = 'web'): (number | null)[] =>
  run.changes(`replicas/${app}`).map(({ value }) => value);

export const eventsWith = (run: Run, reason: string): { time: number; message: string }[] =>
  run.world.history.events.filter((event) => event.reason === reason);

export const cpuRequests = (run: Run, app = 'web'): number[] =>
  run.pods(app).map(({ shape }) => shape.requests.cpuMilli);

/** The first container's lower bound, target, uncapped target and upper bound, as the VPA's status has them. */
export function recommended(run: Run, resource: 'cpu' | 'memory'): (number | undefined)[] {
  const found = listVpaObjects(run.world)[0]?.status.recommendation?.containerRecommendations[0];
  return [found?.lowerBound, found?.target, found?.uncappedTarget, found?.upperBound].map((list) => {
    const quantity = list?.[resource];
    return quantity === undefined ? undefined : toAmount(resource, quantity);
  });
}
