import { Cache } from '../base/caching';
import type { CaNode } from './host';
import type { Unremovable } from './unneeded';
import type { Utilization } from './utilization';

/** What one planning pass found, besides the unneeded nodes. */
export interface Survey {
  /** The nodes that it measured, and their figures in the same order. */
  readonly measured: CaNode[];
  readonly utilizations: Utilization[];
  /** Without the nodes that are merely too full, which are most of a large cluster. */
  readonly unremovable: Map<CaNode, Unremovable>;
}

const NOT_UNDERUTILIZED: Unremovable = { reason: 'NotUnderutilized' };

// Built lazily, because most surveys are replaced before any node is inspected.
const positions = new Cache<Survey, Map<CaNode, number>>();

export function surveyedUtilization(survey: Survey, node: CaNode): Utilization | undefined {
  let byNode = positions.get(survey);
  if (!byNode) {
    positions.set(survey, (byNode = new Map()));
    for (const each of survey.measured) byNode.set(each, byNode.size);
  }
  const position = byNode.get(node);
  return position === undefined ? undefined : survey.utilizations[position];
}

export function whyUnremovable(survey: Survey, node: CaNode): Unremovable | undefined {
  const listed = survey.unremovable.get(node);
  if (listed) return listed;
  const utilization = surveyedUtilization(survey, node);
  return utilization && !utilization.underutilized ? NOT_UNDERUTILIZED : undefined;
}
