import { use, type ReactNode } from 'react';
import { formatNumber } from '../../../text/format';
import { scriptedLoadsOf, shownRate, sliderEnd } from '../../graph/load-rate';
import { checkedChange, refusedAt, type SubmitResult } from '../../kit/form/submit-result';
import { useAppColor } from '../../state/app-colors';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import { editLoad } from '../controls/edit';
import { OpenTrafficImport } from '../controls/workloads/traffic-import';
import { MoreRow } from '../parts/layout';
import { parseCount } from './parse';
import { SliderKnob } from './typed';

const SLIDER_STEPS = 100;

export function LoadKnob({ app }: { app: string }): ReactNode {
  const t = useFullText();
  const { load: text } = t.controls;
  const rate = usePaced((state) => shownRate(state, app));
  const isQueue = usePlayground(({ config }) => config?.apps[app]?.queue === true);
  const isCalled = usePaced(({ view }) => view?.flows.some(({ from, to }) => from !== null && to === app) ?? false);
  const peak = usePlayground(({ scenario }) => scriptedLoadsOf(scenario).get(app) ?? 0);
  const end = sliderEnd(Math.max(peak, rate));
  function build(typed: string): SubmitResult {
    const outcome = checkedChange('load', { app, to: parseCount(typed) }, t);
    return outcome.ok ? outcome : refusedAt([], text.notARate);
  }
  return (
    <SliderKnob
      text={isCalled ? text.outside : text}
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
  const t = useFullText();
  const openTrafficImport = use(OpenTrafficImport);
  return (
    <>
      <MoreRow label={t.controls.load.custom} onClick={() => editLoad(app, shownRate(usePlayground.getState(), app))} />
      <MoreRow label={t.data.traffic.open} onClick={() => openTrafficImport(app)} />
    </>
  );
}
