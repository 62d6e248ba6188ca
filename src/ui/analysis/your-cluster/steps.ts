import type { ComponentType } from 'react';
import { BacktestStep } from './BacktestStep';
import { FitStep } from './FitStep';
import { MeasureStep } from './MeasureStep';
import { ShipStep } from './ShipStep';
import type { StepProps } from './step-props';
import type { FitText } from './text';
import { TuneStep } from './TuneStep';

interface FlowStep {
  id: keyof FitText['steps'];
  Step: ComponentType<StepProps>;
  /** It is shown only once there is a fit. */
  needsFit: boolean;
}

export const STEPS: FlowStep[] = [
  { id: 'measure', Step: MeasureStep, needsFit: false },
  { id: 'fit', Step: FitStep, needsFit: true },
  { id: 'backtest', Step: BacktestStep, needsFit: true },
  { id: 'tune', Step: TuneStep, needsFit: false },
  { id: 'ship', Step: ShipStep, needsFit: false },
];
