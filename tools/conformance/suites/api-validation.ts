import { deepStrictEqual, ok, strictEqual } from 'node:assert';
import { parseHpa, type Behavior, type Direction } from '../../../src/engine/hpa/config';
import { progressDeadlineOf, replicasOf, rollingUpdateOf } from '../../../src/kube/defaults';
import type { Manifest } from '../../../src/kube/kinds';
import type { Deployment, Hpa } from '../../../src/kube/manifests';
import { DEFAULT_GRACE_SECONDS } from '../../../src/kube/objects/pod';
import { parseMilli, type Quantity } from '../../../src/kube/quantity';
import { isFields } from '../../../src/kube/schema/plain-data';
import { formatPath } from '../../../src/kube/schema/problem';
import { problemsIn } from '../../../src/kube/version';
import { admit } from '../../../src/scenario/manifest/admit';
import { RECORDED_MINOR } from './hpa-common';

interface ValidationCase {
  manifest: unknown;
  expect: { accepted: boolean; spec?: unknown; specAsV2?: unknown };
}

/** A scenario keeps none or only part of these, so their defaults are not compared. Every other recorded field is. */
const NOT_KEPT = new Set(
  `revisionHistoryLimit dnsPolicy securityContext schedulerName terminationMessagePath
  terminationMessagePolicy imagePullPolicy httpGet tcpSocket exec grpc timeoutSeconds successThreshold failureThreshold
  livenessProbe env envFrom command args volumeMounts serviceAccount serviceAccountName
  ports volumes annotations`.split(/\s+/),
);
const QUANTITY_PATH = /\.(requests|limits)\.|\.target\.(value|averageValue)$/;

/** Quantities by value, and without empty maps, which mean the same as absent ones. */
function comparable(value: unknown, path = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => comparable(item, path));
  if (!isFields(value)) return QUANTITY_PATH.test(path) ? parseMilli(value as Quantity) : value;
  const isKept = (key: string): boolean => !NOT_KEPT.has(key) && !(key === 'periodSeconds' && path.endsWith('Probe'));
  const fields = Object.entries(value)
    .filter(([key, item]) => isKept(key) && item !== undefined && item !== null && item !== '')
    .map(([key, item]) => [key, comparable(item, `${path}.${key}`)] as const)
    .filter(([key, item]) => key === 'selector' || !isFields(item) || Object.keys(item).length > 0);
  return Object.fromEntries(fields);
}

function defaultedHpa({ spec }: Hpa): unknown {
  const { minReplicas, maxReplicas, metrics, behavior } = parseHpa(spec, RECORDED_MINOR);
  const rules = ({ windowSeconds, select, policies, tolerance }: Behavior[Direction]): unknown => ({
    stabilizationWindowSeconds: windowSeconds,
    selectPolicy: select,
    policies,
    tolerance,
  });
  return {
    scaleTargetRef: spec.scaleTargetRef,
    minReplicas,
    maxReplicas,
    metrics: metrics.map((metric) => metric.spec),
    behavior: behavior && { scaleUp: rules(behavior.up), scaleDown: rules(behavior.down) },
  };
}

function defaultedDeployment(deployment: Deployment): unknown {
  const { spec } = deployment;
  const pod = { restartPolicy: 'Always', terminationGracePeriodSeconds: DEFAULT_GRACE_SECONDS, ...spec.template.spec };
  return {
    ...spec,
    replicas: replicasOf(deployment),
    progressDeadlineSeconds: progressDeadlineOf(deployment),
    template: { ...spec.template, spec: pod },
    strategy:
      spec.strategy?.type === 'Recreate'
        ? spec.strategy
        : { type: 'RollingUpdate', rollingUpdate: rollingUpdateOf(spec) },
  };
}

/** The spec as the engine reads it. */
function defaulted(manifest: Manifest): unknown {
  if (manifest.kind === 'HorizontalPodAutoscaler') return defaultedHpa(manifest);
  if (manifest.kind === 'Deployment') return defaultedDeployment(manifest);
  return 'spec' in manifest ? manifest.spec : undefined;
}

export function check({ manifest, expect }: ValidationCase): void {
  const admitted = admit(manifest);
  const problems = admitted.ok ? problemsIn(RECORDED_MINOR, admitted.value) : [];
  const result: typeof admitted = problems.length > 0 ? { ok: false, problems } : admitted;
  strictEqual(result.ok, expect.accepted, result.ok ? 'accepted' : `refused: ${JSON.stringify(result.problems)}`);
  if (result.ok) deepStrictEqual(comparable(defaulted(result.value)), comparable(expect.specAsV2 ?? expect.spec));
  else
    ok(
      result.problems.some(({ path }) => formatPath(path) !== ''),
      'refused without naming a field',
    );
}
