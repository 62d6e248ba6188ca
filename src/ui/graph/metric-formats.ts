import type { HpaMetricView } from '../../engine/views/views';
import { formatCpu, formatMemory, formatNumber, formatPercent } from '../../text/format';

export const METRIC_FORMATS: Record<HpaMetricView['unit'], (value: number) => string> = {
  percent: formatPercent,
  millicores: formatCpu,
  bytes: formatMemory,
  plain: formatNumber,
};

export const formatResource = (resource: 'cpu' | 'memory', amount: number): string =>
  resource === 'cpu' ? formatCpu(amount) : formatMemory(amount);
