import type { OptionRow, ScaledUp, ScaleUpFailed } from '../../engine/ca-gke/evidence';
import type { NewPool } from '../../engine/nap/evidence';
import { formatTaint } from '../../kube/taints';
import { isSystemKey } from '../../kube/well-known';
import type { Catalog } from '../catalog';
import type { Explanation, Step } from '../explanation';
import { formatNumber } from '../format';
import { describeApps, limitAmount, limitFigure } from './ca-common';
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
  const labelTexts = Object.entries(labels).map(([key, value]) => `${key}=${value}`);
  const taintTexts = taints.filter(({ key }) => !isSystemKey(key)).map(formatTaint);
  return [
    note(labelTexts.length > 0 ? words.separated(labelTexts, taintTexts) : words.plain),
    ...(spot ? [note(words.spot)] : []),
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

export function explainScaleUp(evidence: ScaledUp, t: Catalog): Explanation {
  const words = t.ca.scaleUp;
  const { pool, machineType, increases, helped, newPool, options, optionCount, readyAt } = evidence;
  const nodes = increases.reduce((total, { from, to }) => total + to - from, 0);
  const pods = describeApps(helped, t);
  const placeholders = helped.filter(({ priority }) => priority < 0);
  return {
    title: newPool ? words.newPoolTitle(machineType, nodes) : words.title(pool, nodes),
    sentence: newPool ? words.newPoolSentence(pool, nodes, machineType, pods) : words.sentence(pool, nodes, pods),
    formula: scoreFormula(evidence, t),
    steps: [
      ...placeholders.map(({ app, priority }) => note(words.placeholder(app, priority, evidence.expendableBelow))),
      pass(optionCount > 1 ? words.expanders[evidence.expander] : words.onlyOption),
      ...(optionCount > options.length ? [note(words.moreOptions(options.length, optionCount))] : []),
      ...sizingSteps(evidence, nodes, t),
      ...(newPool ? newPoolSteps(newPool, t) : []),
      hold(words.booting(nodes), readyAt),
    ],
    table: optionTable(evidence, t),
    message: evidence.message,
  };
}

export function explainFailure(evidence: ScaleUpFailed, t: Catalog): Explanation {
  const words = t.ca.failure;
  const { pool, zone, cause, waitedSeconds, backoffSeconds, until, wider } = evidence;
  return {
    title: words.title(pool),
    sentence: cause === 'timeout' ? words.timeout(pool, zone, waitedSeconds) : words[cause](pool, zone),
    steps: [
      hold(words.backoff(backoffSeconds), until),
      note(words.doubles),
      ...(wider ? [hold(words.wider)] : []),
      note(words.others),
    ],
    remedies: [{ text: words.remedy }],
  };
}
