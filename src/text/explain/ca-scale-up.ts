import type { OptionRow, ScaledUp, ScaleUpFailed } from '../../engine/ca-gke/evidence';
import type { NewPool } from '../../engine/nap/evidence';
import { formatTaint } from '../../kube/taints';
import { isSystemKey, LABEL } from '../../kube/well-known';
import type { Catalog } from '../catalog';
import type { Explanation, Step } from '../explanation';
import { formatNumber } from '../format';
import { describePassCause, passedSteps, standingSteps } from './ca-classes';
import { describeApps, limitAmount, limitFigure, ownerOfPlaceholder } from './ca-common';
import { hold, note, pass, tabulated } from './parts';

function optionName(row: OptionRow, rows: readonly OptionRow[], t: Catalog): string {
  const name = row.exists ? row.pool : t.ca.scaleUp.candidate(row.machineType, row.spot);
  return rows.some((other) => other !== row && other.pool === row.pool) ? t.ca.scaleUp.inZones(name, row.zones) : name;
}

function optionTable({ options }: ScaledUp, t: Catalog): Explanation['table'] {
  const { pool, nodes, pods, score } = t.ca.scaleUp.columns;
  return {
    columns: [pool, nodes, pods, score],
    rows: options.map((row) => ({
      cells: [
        optionName(row, options, t),
        formatNumber(row.nodes),
        formatNumber(row.pods),
        row.score.value === null ? '–' : formatNumber(row.score.value),
      ],
      chosen: row.chosen,
    })),
  };
}

function scoreFormula({ options, optionCount }: ScaledUp, t: Catalog): string | undefined {
  const { price, value = null } = options.find(({ chosen }) => chosen)?.score ?? {};
  if (!price || value === null || optionCount === 1) return undefined;
  const { money, fit, newPool, preferredCores } = price;
  return t.ca.scaleUp.formula(
    formatNumber(money),
    formatNumber(fit),
    formatNumber(newPool),
    formatNumber(value),
    preferredCores,
  );
}

function newPoolSteps({ labels, taints, spot, gpu, existsAt }: NewPool, t: Catalog): Step[] {
  const words = t.ca.scaleUp;
  const labelTexts = Object.entries(labels)
    .filter(([key]) => !isSystemKey(key))
    .map(([key, value]) => `${key}=${value}`);
  const taintTexts = taints.filter(({ key }) => !isSystemKey(key)).map(formatTaint);
  const separation = labelTexts.length > 0 ? words.separated(labelTexts, taintTexts) : words.plain;
  const computeClass = labels[LABEL.computeClass];
  return [
    note(computeClass === undefined ? separation : t.ca.classes.marks(computeClass)),
    ...(spot && taints.some(({ key }) => key === LABEL.spot || key === LABEL.preemptible) ? [note(words.spot)] : []),
    ...(gpu ? [note(words.gpus(gpu.count, gpu.type))] : []),
    hold(words.poolExists, existsAt),
  ];
}

function sizingSteps(evidence: ScaledUp, nodes: number, t: Catalog): Step[] {
  const words = t.ca.scaleUp;
  const { nodesWanted, machineType, cutBy, increases, reachedMax } = evidence;
  return [
    tabulated(pass(words.packed(nodesWanted, machineType))),
    ...cutBy.map(({ resource, used, limit }) =>
      hold(words.cut(t.ca.limits.name(resource), limitFigure(resource, used), limitAmount(resource, limit, t), nodes)),
    ),
    ...increases.map(({ zone, from, to }) => tabulated(note(words.zone(zone, from, to)))),
    ...(reachedMax === null ? [] : [hold(words.reachedMax(reachedMax))]),
  ];
}

/** A fallback or a migration is the point of such a scale-up, so it goes in the sentence. */
function scaleUpSentence(evidence: ScaledUp, nodes: number, t: Catalog): string {
  const { pool, machineType, helped, newPool, computeClass, replaces } = evidence;
  const { scaleUp: words, classes } = t.ca;
  if (replaces !== undefined) return classes.replacementSentence(nodes, machineType, replaces);
  const pods = describeApps(helped, t);
  const sentence = newPool ? words.newPoolSentence(pool, nodes, machineType, pods) : words.sentence(pool, nodes, pods);
  const [first] = computeClass?.passed ?? [];
  if (!computeClass || !first) return sentence;
  return t.common.sentences([sentence, classes.fallbackSentence(computeClass.name, describePassCause(first.cause, t))]);
}

export function explainScaleUp(evidence: ScaledUp, t: Catalog): Explanation {
  const words = t.ca.scaleUp;
  const { pool, machineType, increases, helped, newPool, options, optionCount, readyAt, computeClass } = evidence;
  const nodes = increases.reduce((total, { from, to }) => total + to - from, 0);
  const placeholders = helped.filter(({ priority }) => priority < 0);
  const podsWait = evidence.replaces === undefined && helped.some(({ app }) => !ownerOfPlaceholder(app));
  return {
    title: newPool ? words.newPoolTitle(machineType, nodes) : words.title(pool, nodes),
    sentence: scaleUpSentence(evidence, nodes, t),
    formula: scoreFormula(evidence, t),
    steps: [
      ...placeholders.map(({ app, priority }) => note(words.placeholder(app, priority, evidence.expendableBelow))),
      ...(computeClass ? [...passedSteps(computeClass.passed, t), ...standingSteps(computeClass, t)] : []),
      ...(optionCount > 1 ? [pass(words.expanders[evidence.expander])] : computeClass ? [] : [pass(words.onlyOption)]),
      ...(optionCount > options.length ? [note(words.moreOptions(options.length, optionCount))] : []),
      ...sizingSteps(evidence, nodes, t),
      ...(newPool ? newPoolSteps(newPool, t) : []),
      hold(podsWait ? words.booting(nodes) : t.ca.waiting.boot, readyAt),
    ],
    table: optionTable(evidence, t),
    message: evidence.message,
  };
}

export function explainFailure(evidence: ScaleUpFailed, t: Catalog): Explanation {
  const words = t.ca.failure;
  const { pool, zone, cause, waitedSeconds, backoffSeconds, until, wider, suspends } = evidence;
  const isQuota = cause === 'quota';
  return {
    title: words.title(pool),
    sentence: cause === 'timeout' ? words.timeout(pool, zone, waitedSeconds) : words[cause](pool, zone),
    steps: [
      hold(words.backoff(backoffSeconds), until),
      note(words.doubles),
      ...(wider ? [hold(isQuota ? words.regional : words.wider)] : []),
      ...(suspends === undefined
        ? isQuota
          ? []
          : [note(words.others)]
        : [note(t.ca.classes[isQuota ? 'suspendedEverywhere' : 'suspended'](suspends))]),
    ],
    remedies: suspends === undefined ? [{ text: isQuota ? words.raiseQuota : words.remedy }] : [],
  };
}
