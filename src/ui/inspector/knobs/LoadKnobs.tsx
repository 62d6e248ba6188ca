import { use, useState, type ReactNode } from 'react';
import { toFraction } from '../../../kube/schema/fields';
import { formatNumber } from '../../../text/format';
import { checkedChange, refusedAt, type SubmitResult } from '../../kit/form/submit-result';
import { useAppColor } from '../../state/app-colors';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground, type PlaygroundState } from '../../state/store';
import { useText } from '../../state/text';
import { workloadOf } from '../../state/view-selectors';
import { editLoad } from '../controls/edit';
import { OpenTrafficImport } from '../controls/workloads/traffic-import';
import { MoreRow } from '../parts/layout';
import { parseCount } from './parse';
import { SliderKnob } from './typed';

const SLIDER_STEPS = 100;
const SLIDER_HEADROOM = 4;

/** The first of 100, 200, 500, 1,000, ... that is at least `rate`. */
function sliderEnd(rate: number): number {
  for (let power = 100; ; power *= 10) {
    const end = [power, 2 * power, 5 * power].find((candidate) => candidate >= rate);
    if (end !== undefined) return end;
  }
}

/** The offered load, without noise if it is steady, so that the slider does not jitter. */
function shownRate({ view, config }: PlaygroundState, app: string): number {
  const offered = workloadOf(view, app)?.offered ?? 0;
  const { load, noise = 0 } = config?.apps[app] ?? {};
  if (typeof load === 'number' && Math.abs(offered - load) <= 4 * toFraction(noise) * load) return load;
  return Number(offered.toFixed(offered < 10 ? 1 : 0));
}

export function LoadKnob({ app }: { app: string }): ReactNode {
  const t = useText();
  const { load: text } = t.controls;
  const rate = usePaced((state) => shownRate(state, app));
  const isQueue = usePlayground(({ config }) => config?.apps[app]?.queue === true);
  const [end, setEnd] = useState(() => sliderEnd(SLIDER_HEADROOM * rate));
  if (rate > end) setEnd(sliderEnd(rate));
  function build(typed: string): SubmitResult {
    const outcome = checkedChange('load', { app, to: parseCount(typed) }, t);
    return outcome.ok ? outcome : refusedAt([], text.notARate);
  }
  return (
    <SliderKnob
      text={text}
      label={text.of(app)}
      unit={isQueue ? text.messagesUnit : text.requestsUnit}
      value={rate}
      format={formatNumber}
      build={build}
      range={{ min: 0, max: end, step: end / SLIDER_STEPS }}
      color={useAppColor(app)}
    />
  );
}

export function LoadRows({ app }: { app: string }): ReactNode {
  const t = useText();
  const openTrafficImport = use(OpenTrafficImport);
  return (
    <>
      <MoreRow label={t.controls.load.custom} onClick={() => editLoad(app, shownRate(usePlayground.getState(), app))} />
      <MoreRow label={t.data.traffic.open} onClick={() => openTrafficImport(app)} />
    </>
  );
}
