import type { Scenario } from '../../src/scenario/scenario';
import { deployment } from './manifests';
import type { OracleSystem } from './request-simulation';
import { buildScenario } from './run';

const ms = (value: number | undefined): string | undefined => (value ? `${value}ms` : undefined);

/** The same system for the engine, on nodes with CPU to spare. */
export function asScenario({ apps, backends = {} }: OracleSystem, timeline: object[] = []): Scenario {
  const specs = Object.entries(apps).map(([name, { pods: _pods, cpuMs, waitMs, calls = [], ...same }]) => [
    name,
    {
      ...same,
      maxCpu: 1,
      cpuPerRequest: ms(cpuMs),
      waitPerRequest: ms(waitMs),
      calls: calls.map(({ timeoutMs, ...call }) => ({ ...call, timeout: ms(timeoutMs) })),
    },
  ]);
  const outside = Object.entries(backends).map(([name, { maxRps, latencyMs }]) => [
    name,
    { maxRps, latency: ms(latencyMs) },
  ]);
  return buildScenario(
    {
      cluster: { systemPods: 'none', nodePools: [{ name: 'main', machineType: 'e2-standard-32', nodes: 1 }] },
      apps: Object.fromEntries(specs),
      backends: Object.fromEntries(outside),
      timeline,
    },
    ...Object.entries(apps).map(([name, { pods }]) => deployment(name, { replicas: pods })),
  );
}
