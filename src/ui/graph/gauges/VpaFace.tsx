import type { ReactNode } from 'react';
import { useGuessing } from '../../state/guide';
import { useText } from '../../state/text';
import type { VpaFacts } from '../apps/app-facts';
import { formatResource } from '../metric-formats';
import { Bar, Face } from './Face';
import { isVpaActive } from './activity';

/** The bar is the request, the tick the recommendation, and the band its bounds. */
export function VpaFace(props: { vpa: VpaFacts; height: number; open: boolean; selected: boolean }): ReactNode {
  const { vpa, height, open, selected } = props;
  const { gauges: words, resources } = useText().stage.graph;
  const guessing = useGuessing((state) => state.guessing);
  const common = {
    autoscaler: vpa.kind === 'vpa' ? 'VPA' : 'MPA',
    height,
    open,
    lit: selected || isVpaActive(vpa),
    title: words.vpa[vpa.state],
    timer: vpa.timer,
  } as const;
  if (!vpa.reading) {
    const text = guessing ? words.hidden : words.noAdvice;
    return <Face {...common} bar={open && <Bar value={null} />} reading={text} brief={text} goal={null} />;
  }
  const { resource, request, target, lowerBound, upperBound } = vpa.reading;
  const end = Math.max(2 * target, 1.1 * request);
  const figure = <b>{request > 0 ? formatResource(resource, request) : words.noRequest}</b>;
  return (
    <Face
      {...common}
      bar={<Bar value={request / end} tick={target / end} band={[lowerBound / end, (upperBound ?? end) / end]} />}
      reading={
        <>
          {resource === 'cpu' && resources.cpu} {figure}
        </>
      }
      brief={figure}
      goal={words.advises(formatResource(resource, target))}
    />
  );
}
