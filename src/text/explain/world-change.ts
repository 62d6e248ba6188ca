import { toSeconds, type Duration } from '../../kube/duration';
import { describePriority } from './ca-classes';
import { triggerTarget } from '../../kube/keda/triggers';
import { qualifiedName, type ScaledObject } from '../../kube/manifests';
import { fieldsAt, isFields } from '../../kube/schema/plain-data';
import { formatTaint } from '../../kube/taints';
import { rolloutVerbOf } from '../../kube/update-hold';
import { tagChange, type Change } from '../../scenario/actions';
import type { Load } from '../../scenario/app-spec';
import type { Catalog } from '../catalog';
import { formatNumber } from '../format';

const MAX_FIELDS_NAMED = 4;
/** Maps with user-defined keys, which are shown unchanged. */
const FREE_MAPS = new Set(['labels', 'annotations', 'nodeSelector', 'matchLabels', 'hard', 'nodes']);
const SHORT_KINDS = new Map([
  ['HorizontalPodAutoscaler', 'HPA'],
  ['VerticalPodAutoscaler', 'VPA'],
  ['MultidimPodAutoscaler', 'MPA'],
]);

function shortKind(kind: string, t: Catalog): string {
  if (kind === 'Backend') return t.world.actions.backendKind;
  return kind === 'NodePool' ? t.world.actions.poolKind : (SHORT_KINDS.get(kind) ?? kind);
}

/** A field's label in the forms, or else its name with spaces. */
function fieldName(path: string[], t: Catalog): string {
  const names = new Map(Object.entries(t.world.actions.fieldNames));
  const [parent = '', key = ''] = ['', ...path].slice(-2);
  if (parent === 'parameters') {
    const knobs = { ...t.world.parameters, ...t.hpa.parameters, ...t.vpa.parameters, ...t.ca.parameters };
    return new Map(Object.entries(knobs)).get(key)?.label ?? key;
  }
  if (FREE_MAPS.has(parent)) return `${names.get(parent)} ${key}`;
  const spaced = key.replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (capital) => ` ${capital.toLowerCase()}`);
  return names.get(`${parent}.${key}`) ?? names.get(key) ?? spaced;
}

function describeTargetOf(metric: unknown, value: unknown, isPercent: boolean, t: Catalog): string {
  const name = metric === 'cpu' || metric === 'memory' ? t.stage.graph.resources[metric] : String(metric);
  return t.world.actions.target(name, `${String(value)}${isPercent ? '%' : ''}`);
}

function describeMetric(metric: unknown, t: Catalog): string {
  const source = Object.values(fieldsAt(metric)).find(isFields);
  const { averageUtilization, averageValue, value } = fieldsAt(source, 'target');
  const name = source?.name ?? fieldsAt(source, 'metric').name;
  const amount = averageUtilization ?? averageValue ?? value;
  if (name === undefined || amount === undefined) return t.world.actions.fieldNames.metrics;
  return describeTargetOf(name, amount, averageUtilization !== undefined, t);
}

function describeTrigger(trigger: ScaledObject['spec']['triggers'][number], t: Catalog): string {
  const amount = triggerTarget(trigger);
  if (amount === undefined) return t.world.actions.fieldNames.triggers;
  return describeTargetOf(trigger.type, amount, (trigger.metricType ?? trigger.metadata?.type) === 'Utilization', t);
}

/** Each changed field with its new value, or by name alone where the value is a structure. */
function changedFields(patch: unknown, path: string[], t: Catalog): string[] {
  const words = t.world.actions;
  const key = path.at(-1);
  if (patch === undefined || (key === 'name' && !FREE_MAPS.has(path.at(-2) ?? ''))) return [];
  if (Array.isArray(patch) && key === 'containers') return patch.flatMap((each) => changedFields(each, path, t));
  if (Array.isArray(patch) && patch.length > 0 && patch.every(isFields)) {
    if (key === 'metrics') return patch.map((each) => describeMetric(each, t));
    if (key === 'triggers') return (patch as ScaledObject['spec']['triggers']).map((each) => describeTrigger(each, t));
  }
  if (isFields(patch) && key !== 'affinity') {
    return Object.entries(patch).flatMap(([inner, value]) => changedFields(value, [...path, inner], t));
  }
  const name = fieldName(path, t);
  if (patch === null) return [words.fieldRemoved(name)];
  if (typeof patch === 'boolean') return [words.field(name, t.controls.cluster[patch ? 'on' : 'off'])];
  if (key === 'zones' && Array.isArray(patch)) return [words.field(name, patch.join(', '))];
  return [typeof patch === 'string' || typeof patch === 'number' ? words.field(name, String(patch)) : name];
}

function fieldList(patch: unknown, t: Catalog): string[] {
  const fields = [...new Set(changedFields(patch, [], t))];
  if (fields.length <= MAX_FIELDS_NAMED + 1) return fields;
  return [...fields.slice(0, MAX_FIELDS_NAMED), t.world.actions.more(fields.length - MAX_FIELDS_NAMED)];
}

/** An app's settings under the names that its form gives them. */
function withFormLabels(settings: object, t: Catalog): object {
  const knobs = new Map(Object.entries(t.controls.behaviour));
  return Object.fromEntries(
    Object.entries(settings).map(([key, value]) => {
      const knob = knobs.get(key);
      return [typeof knob === 'object' ? knob.label : key, value];
    }),
  );
}

function describeLoad(load: Load, t: Catalog): string {
  const words = t.world.actions;
  if (typeof load === 'number') return words.rate(formatNumber(load));
  if ('points' in load) return words.points(load.points.length);
  if ('daily' in load) return words.daily(formatNumber(load.daily.min), formatNumber(load.daily.max));
  return words.wave(
    formatNumber(load.wave.min),
    formatNumber(load.wave.max),
    t.common.span(toSeconds(load.wave.period)),
  );
}

function describeTarget({ pool, node, pod }: { pool?: string; node?: string; pod?: string }, t: Catalog): string {
  const words = t.world.actions;
  if (pod !== undefined) return words.onPod(pod);
  return node === undefined ? words.onPool(pool ?? '') : words.onNode(node);
}

export function describeChange(change: Change, t: Catalog): string {
  const words = t.world.actions;
  const { kind, body } = tagChange(change);
  const length = (duration: Duration | undefined): string | null =>
    duration === undefined || toSeconds(duration) === 0 ? null : t.common.span(toSeconds(duration));
  switch (kind) {
    case 'load':
      return words.load(body.app, describeLoad(body.to, t), length(body.over), length(body.for));
    case 'scale':
      return words.scale(body.app, body.replicas);
    case 'app':
      return words.app(body.name, fieldList(withFormLabels(body, t), t));
    case 'backend':
      return words.backend(body.name, fieldList(body, t));
    case 'pool':
      return words.pool(body.name, fieldList(body, t));
    case 'cluster':
      return words.cluster(fieldList(body, t));
    case 'taint':
      if (body.remove) return words.untaint(describeTarget(body, t), body.key);
      return words.taint(describeTarget(body, t), formatTaint({ ...body, effect: body.effect ?? 'NoSchedule' }));
    case 'label':
    case 'annotate':
      if (body.remove) return words[`un${kind}`](describeTarget(body, t), body.key);
      return words[kind](describeTarget(body, t), `${body.key}=${body.value ?? ''}`);
    case 'apply':
      return words.apply(shortKind(body.kind, t), qualifiedName(body.metadata));
    case 'patch': {
      const verb = rolloutVerbOf(body);
      if (verb) return words[verb](qualifiedName(body));
      return words.patch(shortKind(body.kind, t), qualifiedName(body), fieldList(body.patch, t));
    }
    case 'delete':
      return words.delete(shortKind(body.kind, t), qualifiedName(body));
    case 'restart':
      return words.restart(body.app);
    case 'rollback':
      return words.rollback(body.app, body.revision);
    case 'cordon':
    case 'uncordon':
    case 'drain':
      return words[kind](describeTarget(body, t));
    case 'upgrade':
      return words.upgrade(body.pool === undefined ? null : describeTarget(body, t));
    case 'killPod':
      return words.killPod(body.app === undefined ? describeTarget(body, t) : words.podsOf(body.pods ?? 1, body.app));
    case 'failNode':
    case 'reclaim':
      return words[kind](body.pool === undefined ? describeTarget(body, t) : words.nodesOf(body.nodes ?? 1, body.pool));
    case 'loseZone':
      return words.loseZone(body.zone, length(body.for));
    case 'stockout':
      return words[body.quota ? 'quota' : 'stockout'](
        [body.pool, body.zone].filter((place) => place !== undefined),
        length(body.for),
        (body.machineFamily ?? body.spot) === undefined ? null : describePriority(body, t),
      );
    case 'recover':
      return words.recover(body.fault);
    default:
      return words[kind](length(body.for));
  }
}
