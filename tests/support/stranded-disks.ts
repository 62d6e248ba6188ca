import fc from 'fast-check';
import type { Scenario } from '../../src/scenario/scenario';
import { deployment, statefulSet } from './manifests';
import { buildScenario } from './run';
import { claim, mounting, storageClass, withDisk } from './storage';

const ZONES = ['us-central1-a', 'us-central1-b', 'us-central1-c'];

const TROUBLES = {
  drain: { drain: { pool: 'home' } },
  poolGone: { delete: { kind: 'NodePool', name: 'home' } },
  zoneLost: { loseZone: { zone: ZONES[0] } },
  rollout: { restart: { app: 'app' } },
};

/** An app whose disk is in the zone of the pool `home`, and something that makes it need a new pod. */
export const strandedDisks: fc.Arbitrary<Scenario> = fc
  .record({
    isStateful: fc.boolean(),
    isRegional: fc.constantFrom(false, false, true),
    homeNodes: fc.constantFrom(1, 2),
    maxNodes: fc.constantFrom(undefined, 2),
    cpu: fc.constantFrom('200m', '2'),
    trouble: fc.constantFrom(...Object.values(TROUBLES), TROUBLES.drain, TROUBLES.rollout),
  })
  .map(({ isStateful, isRegional, homeNodes, maxNodes, cpu, trouble }) => {
    const machineType = 'e2-standard-4';
    const nodePools = [
      { name: 'away', machineType, zones: [ZONES[1]], nodes: 1 },
      {
        name: 'home',
        machineType,
        zones: [ZONES[0]],
        nodes: homeNodes,
        autoscaling: maxNodes && { minNodes: 1, maxNodes: homeNodes },
      },
    ];
    const parameters = isRegional ? { 'replication-type': 'regional-pd' } : {};
    const workload = isStateful
      ? [statefulSet('app', { cpu, spec: withDisk('own') })]
      : [deployment('app', { cpu, pod: mounting('data') }), claim('data', { storageClassName: 'own' })];
    return buildScenario(
      { cluster: { nodePools }, apps: { app: { startOn: ['home'] } }, timeline: [{ at: 30, ...trouble }] },
      storageClass('own', { parameters }, [ZONES[0] ?? '', ZONES[2] ?? '']),
      ...workload,
    );
  });
