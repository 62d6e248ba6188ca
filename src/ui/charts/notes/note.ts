export type NoteTopic = 'load' | 'hpaReaction' | 'hpaWait' | 'boot' | 'unneeded' | 'vpa' | 'podActions' | 'nodeActions';

/** A remark on a chart. */
export interface Note {
  /** A delay is drawn as a bracket, and a moment as a tick. A gap is already shaded. */
  shape: 'delay' | 'moment' | 'gap';
  /** Of notes of one kind that overlap in time, only the first is shown. */
  kind?: string;
  from: number;
  to: number;
  text: string;
  color: string;
  /** The values that a gap lies between. */
  between?: [low: number, high: number];
}

export const inkOf = (hue: string): string => `var(--color-${hue.toLowerCase()}-ink)`;
