import { useState, type ReactNode } from 'react';
import { MI } from '../../../kube/quantity';
import { isScaler, targetAppOf } from '../../../kube/manifests';
import { formatNumber } from '../../../text/format';
import { logError } from '../../state/errors';
import { useGuessing, useShownControls } from '../../state/guide';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { metricLabel } from '../../state/view-selectors';
import { Handle, TypedFigure, useSetting } from '../Handle';
import type { AppFacts, HpaFacts } from '../apps/app-facts';
import { METRIC_FORMATS } from '../metric-formats';
import { Bar, Face } from './Face';
import { isHpaActive } from './activity';
import { podsAtTarget, scaleFor } from './target-scale';

interface Props {
  facts: AppFacts;
  hpa: HpaFacts;
  height: number;
  open: boolean;
  selected: boolean;
}

/** KEDA does not keep the order of its triggers among its HPA's metrics. */
const useIsOneOfTriggers = (app: string, metrics: number): boolean =>
  usePlayground(
    ({ config }) =>
      metrics > 1 &&
      Boolean(
        config?.manifests.filter(isScaler).some((each) => each.kind === 'ScaledObject' && targetAppOf(each) === app),
      ),
  );

export function HpaFace({ facts, hpa, height, open, selected }: Props): ReactNode {
  const t = useText();
  const words = t.stage.graph.gauges;
  const { app } = facts;
  const { name, unit, current } = hpa.reading;
  // Memory is set in Mi.
  const divisor = unit === 'bytes' ? MI : 1;
  const format = (value: number): string => METRIC_FORMATS[unit](value * divisor);
  const target = hpa.reading.target / divisor;
  const setting = useSetting(target, (value) => {
    import('./set-target').then(({ setTarget }) => setTarget(app, hpa, value), logError);
  });
  // The scale stays while the target moves within it, or the tick would jump back after each drag.
  const [lastEnd, setEnd] = useState(() => scaleFor(unit, target, null));
  const end = scaleFor(unit, target, lastEnd);
  if (end !== lastEnd) setEnd(end);
  const guessing = useGuessing((state) => state.guessing);
  const isShown = useShownControls()('replicas');
  const isSettable = !useIsOneOfTriggers(app, hpa.metrics) && isShown;

  const metric = metricLabel(name, t);
  const tick = setting.value / end;
  const step = unit === 'percent' ? 1 : end / 100;
  const pods = guessing ? null : podsAtTarget(facts, hpa, setting.value * divisor);
  const figure = (
    <b>
      {current === null
        ? hpa.state === 'starting'
          ? t.stage.charts.noValue
          : words.unknown
        : METRIC_FORMATS[unit](current)}
    </b>
  );
  const band: [number, number] = [tick * (1 - hpa.tolerance.down), tick * (1 + hpa.tolerance.up)];
  return (
    <Face
      autoscaler={hpa.kind === 'hpa' ? 'HPA' : 'MPA'}
      height={height}
      open={open}
      lit={selected || isHpaActive(hpa)}
      title={words.hpa[hpa.state]}
      timer={hpa.timer}
      bar={
        <Bar value={current === null ? null : current / divisor / end} tick={tick} band={band}>
          {isSettable && (
            <Handle
              setting={{ ...setting, hold: (value) => setting.hold(Math.max(step, value)) }}
              min={0}
              max={end}
              step={step}
              label={words.targetOf(metric, app)}
              valueText={format(setting.value)}
              effect={words.targetEffect(format(target), format(setting.value), pods)}
              className="loop-target"
            />
          )}
        </Bar>
      }
      reading={
        <>
          {metric} {figure}
        </>
      }
      brief={
        <>
          <span className="loop-optional">{metric} </span>
          {figure}
        </>
      }
      goal={
        <>
          {words.target}
          {isSettable ? (
            <span className="flex">
              <TypedFigure
                setting={setting}
                text={unit === 'percent' ? format(setting.value) : formatNumber(setting.value)}
                label={words.typedTargetOf(metric, app)}
                error={unit === 'percent' ? words.notAPercent : words.notATarget}
                accepts={(value) => value > 0 && (unit !== 'percent' || Number.isInteger(value))}
              />
              {unit === 'bytes' ? 'Mi' : unit === 'millicores' && 'm'}
            </span>
          ) : (
            <span>{format(target)}</span>
          )}
        </>
      }
    />
  );
}
