import { metricsOf } from '../../kube/defaults';
import { isScalable, qualifiedName, targetAppOf, type ReplicaScaler } from '../../kube/manifests';
import { formatBytes, formatMilli, MI, toMilli } from '../../kube/quantity';
import { ownField } from '../../kube/schema/plain-data';
import { isUsageGiven } from '../../scenario/assumed-usage';
import { servingContainer } from '../../scenario/serving-container';
import type { AppRecord } from '../app-records';
import { replicasIn } from '../tune/candidate';
import type { Choice } from '../tune/knobs';
import { isScalerOf, readScaler } from '../tune/scaler';
import type { Edit, Setting } from './edits';
import type { WholeRun } from './whole-run';

/** A bold proposal is tried first, and a careful one for the apps that it harms. */
export type Boldness = 'bold' | 'careful';

const CPU_TARGET = { bold: 75, careful: 60 };
const CPU_HEADROOM = { bold: 1.3, careful: 2 };
const MEMORY_HEADROOM = { bold: 1.25, careful: 1.6 };
const [CPU_STEP, LEAST_CPU, MEMORY_STEP] = [10, 50, 32 * MI];
/** A smaller cut is not worth a rollout. */
const WORTH_CUTTING = 0.85;
const LEAST_REPLICAS = 2;

interface Tunable {
  app: string;
  record: AppRecord;
  scaler: ReplicaScaler | undefined;
  settings: Choice;
  isCpuKnown: boolean;
  hasVpa: boolean;
}

function tunablesOf({ scenario: { manifests, apps }, records }: WholeRun): Tunable[] {
  return manifests.filter(isScalable).flatMap((workload) => {
    const app = qualifiedName(workload.metadata);
    const [record, spec] = [records.get(app), ownField(apps, app)];
    if (!record) return [];
    const scaler = manifests.find((manifest) => isScalerOf(manifest, app));
    const requests = servingContainer(workload, spec)?.resources?.requests;
    const settings = {
      ...(scaler ? readScaler(scaler) : { replicas: String(replicasIn(workload)) }),
      'cpu-request': requests?.cpu?.toString(),
      'memory-request': requests?.memory?.toString(),
    };
    const hasVpa = manifests.some(
      (each) =>
        (each.kind === 'MultidimPodAutoscaler' ||
          (each.kind === 'VerticalPodAutoscaler' && each.spec.updatePolicy?.updateMode !== 'Off')) &&
        targetAppOf(each) === app,
    );
    return [{ app, record, scaler, settings, hasVpa, isCpuKnown: spec !== undefined && isUsageGiven(spec, 'cpu') }];
  });
}

/** The resource of each of the scaler's metrics, or null where it reads something else. */
function resourcesOf(scaler: ReplicaScaler | undefined): (string | null)[] {
  if (!scaler) return [];
  if (scaler.kind === 'ScaledObject') return scaler.spec.triggers.map(({ type }) => type);
  const metrics = scaler.kind === 'MultidimPodAutoscaler' ? scaler.spec.goals.metrics : metricsOf(scaler.spec);
  return metrics.map((metric) => {
    if (metric.type === 'Resource') return metric.resource.name;
    return metric.type === 'ContainerResource' ? metric.containerResource.name : null;
  });
}

const cpuTargetOf = ({ scaler, settings: { target } }: Tunable): number | null =>
  resourcesOf(scaler)[0] === 'cpu' && target?.endsWith('%') ? Number.parseInt(target, 10) : null;

function editsOf({ app, settings }: Tunable, values: Partial<Record<Setting & keyof Choice, string | false>>): Edit[] {
  return (Object.keys(values) as (keyof typeof values)[]).flatMap((setting) => {
    const [from, to] = [settings[setting], values[setting]];
    return from !== undefined && to && to !== from ? [{ name: app, setting, from, to }] : [];
  });
}

const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

/** Higher CPU targets and lower minimums. */
export function hpaEdits(run: WholeRun, boldness: Boldness): Edit[] {
  return tunablesOf(run).flatMap((tunable) => {
    if (!tunable.isCpuKnown) return [];
    const least = Number(tunable.settings['min-replicas']);
    const lower = Math.max(LEAST_REPLICAS, boldness === 'bold' ? 0 : Math.ceil(least / 2));
    return editsOf(tunable, {
      target: (cpuTargetOf(tunable) ?? Infinity) < CPU_TARGET[boldness] && `${CPU_TARGET[boldness]}%`,
      'min-replicas': lower < least && String(lower),
    });
  });
}

/**
 * Requests near the peak usage. Under a CPU target, the peak stays at or below that target. The run lacks CPU that the
 * load does not explain, such as a nightly batch, so no request goes below `measuredCpu`.
 */
export function requestEdits(run: WholeRun, boldness: Boldness, measuredCpu: ReadonlyMap<string, number>): Edit[] {
  return tunablesOf(run).flatMap((tunable) => {
    if (tunable.hasVpa) return [];
    const { app, record, scaler, settings } = tunable;
    const [target, scaledOn] = [cpuTargetOf(tunable), resourcesOf(scaler)];
    const { cpuMilli, memoryBytes } = record.peaks;
    const fittedMemory = toMilli(run.scenario.apps[app]?.fitted?.memory?.[1] ?? 0) / 1000;
    const cpuHeadroom = Math.max(CPU_HEADROOM[boldness], 100 / (target ?? 100));
    const cpu = Math.max(
      LEAST_CPU,
      roundUp(Math.max(cpuMilli.used * cpuHeadroom, measuredCpu.get(app) ?? 0), CPU_STEP),
    );
    const memory = roundUp(Math.max(memoryBytes.used, fittedMemory) * MEMORY_HEADROOM[boldness], MEMORY_STEP);
    const cutsCpu = cpuMilli.used > 0 && cpu < WORTH_CUTTING * toMilli(settings['cpu-request'] ?? 0);
    const cutsMemory = memoryBytes.used > 0 && memory * 1000 < WORTH_CUTTING * toMilli(settings['memory-request'] ?? 0);
    return editsOf(tunable, {
      'cpu-request': cutsCpu && (target !== null || !scaledOn.includes('cpu')) && formatMilli(cpu),
      'memory-request': cutsMemory && !scaledOn.includes('memory') && formatBytes(memory),
    });
  });
}

/** More room for apps that miss their goals. `round` counts from 0, and each asks for more. */
export function capacityEdits(run: WholeRun, apps: ReadonlySet<string>, round: number): Edit[] {
  return tunablesOf(run).flatMap((tunable) => {
    const { app, record, settings } = tunable;
    if (!apps.has(app)) return [];
    if (record.oomKills.amount > 0 && settings['memory-request'])
      return editsOf(tunable, { 'memory-request': formatBytes((2 * toMilli(settings['memory-request'])) / 1000) });
    if (record.reachedMaxReplicas && round < 2)
      return editsOf(tunable, { 'max-replicas': String(3 * Number(settings['max-replicas'])) });
    const least = Math.min(Number(settings['max-replicas']), Math.ceil((record.peakReplicas * (round + 1)) / 4));
    return editsOf(tunable, {
      replicas: String(Math.ceil(1.5 * Number(settings.replicas))),
      target: (cpuTargetOf(tunable) ?? 0) > CPU_TARGET.careful && `${CPU_TARGET.careful}%`,
      'min-replicas': least > Number(settings['min-replicas']) && String(least),
    });
  });
}
