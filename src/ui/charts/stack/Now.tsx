import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { CHARTS_PACE } from '../../state/hooks/pace';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import { shareOf } from '../axes';
import { yOf, type Drawing } from '../plot/TimePlot';
import { sampleAt } from '../plot/thin';

const xOf = ({ range, width }: Drawing, time: number): number => Math.round(width * shareOf(range, time));

/** On the value reached. It moves with the end of the curves. */
function Dot({ drawing }: { drawing: Drawing }): ReactNode {
  const { width, top, traces } = drawing;
  const reached = traces.length <= 4 ? traces.find(({ look }) => look === 'area') : undefined;
  const centre = usePaced(
    useShallow(({ series: recorded, present, time }) => {
      const series = present ?? recorded;
      const value = reached && series[reached.name]?.[sampleAt(series.time, time)];
      const cx = xOf(drawing, time);
      const isInside = typeof value === 'number' && value <= top && cx >= 0 && cx <= width;
      return isInside ? { cx, cy: Math.round(yOf(drawing, value)) } : null;
    }),
    CHARTS_PACE,
  );
  return centre && <circle {...centre} r={3.5} fill={reached?.color} strokeWidth={1.5} className="stroke-surface" />;
}

function Line({ drawing, rewound }: { drawing: Drawing; rewound: boolean }): ReactNode {
  const { width, height } = drawing;
  const x = usePlayground(({ time }) => xOf(drawing, time));
  return (
    <>
      {rewound && x < width && (
        <rect x={Math.max(0, x)} width={width - Math.max(0, x)} height={height} className="fill-surface/60" />
      )}
      {x >= 0 && x <= width && <line x1={x} x2={x} y1={-1} y2={height} strokeWidth={2} className="stroke-ink/75" />}
    </>
  );
}

/** The line at the moment shown, with a dot on the value reached. After a rewind, what lies beyond is dimmed. */
export function Now({ drawing }: { drawing: Drawing }): ReactNode {
  const { width, height } = drawing;
  const rewound = usePlayground(({ time, horizon }) => time < horizon);
  return (
    <svg aria-hidden data-rewound={rewound} width={width} height={height} className="absolute overflow-visible">
      <Line drawing={drawing} rewound={rewound} />
      <Dot drawing={drawing} />
    </svg>
  );
}
