import type { MigrationState } from '../../engine/ca-gke/evidence';
import type { ClassRefusal, ClassStanding, PassCause, PassedPriority } from '../../engine/nap/evidence';
import type { Priority } from '../../kube/objects/compute-class';
import type { Catalog } from '../catalog';
import type { Explanation, Remedy, Step } from '../explanation';
import { describeInvalid } from './ca-invalid';
import { describeSkip } from './ca-pending';
import { hold, note, pass } from './parts';
import { describeMisfit } from './scheduler-misfit';

/** Such as `n2d, at least 8 vCPU, Spot`. */
export function describePriority(rule: Priority, t: Catalog): string {
  const words = t.ca.classes.rule;
  const parts = [
    rule.nodepools && words.pools(t.common.listed(rule.nodepools)),
    rule.machineType ?? rule.machineFamily ?? rule.podFamily,
    rule.gpu && `${rule.gpu.count} × ${rule.gpu.type}`,
    rule.minCores && words.cores(rule.minCores),
    rule.minMemoryGb && words.memory(rule.minMemoryGb),
    rule.spot !== undefined && (rule.spot ? words.spot : words.onDemand),
    ...(rule.location?.zones ?? []),
  ].filter((part) => typeof part === 'string');
  return parts.length > 0 ? words.join(parts) : words.any;
}

export function describePassCause(cause: PassCause, t: Catalog): string {
  switch (cause.code) {
    case 'skip':
      return cause.skip.code === 'backoff' && cause.skip.cause === 'stockout'
        ? t.ca.classes.outOfStock
        : describeSkip(cause.skip, t);
    case 'misfit':
      return t.ca.noScaleUp.misfit(describeMisfit(cause.misfit, t));
    case 'invalid':
      return describeInvalid(cause.invalid, t);
    case 'noPool':
      return t.ca.classes.noPool;
  }
}

export const passedSteps = (passed: readonly PassedPriority[], t: Catalog): Step[] =>
  passed.map(({ index, rule, cause }) =>
    hold(
      t.ca.classes.passed(index + 1, describePriority(rule, t), describePassCause(cause, t)),
      cause.code === 'skip' && cause.skip.code === 'backoff' ? cause.skip.until : undefined,
    ),
  );

export function standingSteps(standing: ClassStanding, t: Catalog): Step[] {
  const words = t.ca.classes;
  const { name, priority, priorities, grows, isFirst, migrates } = standing;
  if (!grows) return [hold(words.unmatched(name))];
  return [
    pass(
      priority
        ? words.chosen(name, priority.index + 1, priorities, describePriority(priority.rule, t))
        : words.anyway(name),
    ),
    ...(isFirst ? [] : [note(migrates ? words.movesBack : words.stays)]),
  ];
}

const patchClass = (name: string, text: string, spec: object): Remedy => ({
  text,
  changes: [{ patch: { kind: 'ComputeClass', name, patch: { spec } } }],
});

export const standingRemedies = ({ name, grows, isFirst, migrates }: ClassStanding, t: Catalog): Remedy[] =>
  grows && !isFirst && !migrates
    ? [patchClass(name, t.ca.classes.turnOnMigration(name), { activeMigration: { optimizeRulePriority: true } })]
    : [];

export function classRefusalDetails(refusal: ClassRefusal, t: Catalog): { steps: Step[]; remedies: Remedy[] } {
  const words = t.ca.classes;
  const { name, passed, createsPools, anyway } = refusal;
  const steps = passedSteps(passed, t);
  if (!createsPools) {
    const canHelp = anyway || passed.some(({ rule }) => !rule.nodepools);
    const turnOn = patchClass(name, words.turnOnCreation(name), { nodePoolAutoCreation: { enabled: true } });
    return { steps: [...steps, note(words.noCreation)], remedies: canHelp ? [turnOn] : [] };
  }
  if (anyway) return { steps, remedies: [] };
  const fallBack = patchClass(name, words.turnOnAnyway(name), { whenUnsatisfiable: 'ScaleUpAnyway' });
  return { steps: [...steps, note(words.doNotScaleUp)], remedies: refusal.anywayHelps ? [fallBack] : [] };
}

export function explainMigration(
  { node, computeClass, state, blockedBy, until }: MigrationState,
  t: Catalog,
): Explanation {
  const words = t.ca.classes.migration;
  return {
    title: words.title[state],
    sentence: blockedBy === null ? words[state](node, computeClass) : words.blocked(node, blockedBy),
    steps: [hold(state === 'replacing' ? words.givesUp : words.retry, until)],
  };
}
