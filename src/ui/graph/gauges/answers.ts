import type { CaGauge, HpaGauge, NapGauge, VpaGauge } from '../../../engine/views/gauges';

// While a lesson's question is open, a gauge shows what has happened, but not what it will do or when.

export function hpaWithoutAnswer(gauge: HpaGauge): HpaGauge {
  const timer = gauge.timer?.kind === 'sync' ? gauge.timer : null;
  return { ...gauge, state: gauge.change ? gauge.state : 'steady', recommendation: null, timer };
}

export const vpaWithoutAnswer = (gauge: VpaGauge): VpaGauge => ({
  ...gauge,
  state: gauge.change ? gauge.state : 'steady',
  reading: null,
});

export function caWithoutAnswer(gauge: CaGauge): CaGauge {
  const { state, timer } = gauge;
  if (state === 'off' || state === 'scanning' || state === 'removing') return gauge;
  if (state === 'adding') return { ...gauge, timer: null };
  if (state === 'refused') return { ...gauge, state: 'scanning' };
  const hidden = { nodes: 0, node: null, utilization: null, timer: timer?.kind === 'scan' ? timer : null };
  return { ...gauge, ...hidden, state: 'steady' };
}

export const napWithoutAnswer = (gauge: NapGauge): NapGauge => ({
  ...gauge,
  state: gauge.state === 'refused' ? 'steady' : gauge.state,
  timer: null,
});
