import { DAY } from '../../kube/duration';
import { LIMITS, type LimitName } from '../../kube/schema/limits';
import { formatNumber } from '../format';

export const limits: Record<LimitName, string> = {
  fileBytes: `the size limit of ${LIMITS.fileBytes / 1e6} MB`,
  linkBytes: `the limit of ${LIMITS.linkBytes / 1e6} MB for an unpacked link`,
  values: `the limit of ${formatNumber(LIMITS.values)} lines and values`,
  nesting: `the nesting limit of ${LIMITS.nesting} levels`,
  aliasValues: `the limit of ${formatNumber(LIMITS.aliasValues)} values that YAML aliases may expand to`,
  objects: `the limit of ${formatNumber(LIMITS.objects)} objects`,
  replicas: `the limit of ${formatNumber(LIMITS.replicas)} replicas`,
  nodes: `the limit of ${formatNumber(LIMITS.nodes)} nodes`,
  listItems: `the limit of ${formatNumber(LIMITS.listItems)} items in a list`,
  seconds: `the duration limit of ${LIMITS.seconds / DAY} days`,
  rate: `the limit of ${formatNumber(LIMITS.rate)} requests per second`,
};
