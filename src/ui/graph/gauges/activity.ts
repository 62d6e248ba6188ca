import type { CaGauge, HpaGauge, NapGauge, VpaGauge } from '../../../engine/views/gauges';

// A gauge has its colour while its autoscaler acts, waits or is kept from acting.

export const isHpaActive = ({ state }: HpaGauge): boolean => !['starting', 'steady', 'off'].includes(state);
export const isVpaActive = ({ state }: VpaGauge): boolean => ['waiting', 'blocked', 'updating'].includes(state);
export const isNodeGaugeActive = ({ state }: CaGauge | NapGauge): boolean => state !== 'off' && state !== 'steady';
