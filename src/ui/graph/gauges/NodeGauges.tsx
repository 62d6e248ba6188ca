import type { ReactNode } from 'react';
import type { CaGauge, Gauges } from '../../../engine/views/gauges';
import { formatPercent } from '../../../text/format';
import { act } from '../../state/commands';
import { useGuessing, useShownControls } from '../../state/guide';
import { useDeep } from '../../state/hooks/use-deep';
import { usePaced } from '../../state/hooks/use-paced';
import { useText } from '../../state/text';
import { Handle, useSetting } from '../Handle';
import { Selectable, useIsSelected } from '../Selectable';
import type { Box } from '../layout/boxes';
import { CLUSTER_PACE } from '../pace';
import { Bar, Face, toneOf } from './Face';
import { isNodeGaugeActive } from './activity';
import { caWithoutAnswer, napWithoutAnswer } from './answers';

const CA = { kind: 'ca', name: '' } as const;
const NAP = { kind: 'nap', name: '' } as const;
const LINE_HEIGHT = 32;
const LEAST_OPEN_HEIGHT = 56;
/** With more nodes, the count of those booting takes the room of the maximum. */
const MOST_BESIDE_MAX = 99;
const MOST_PIPS = 16;

/** The height that a gauge takes of its box, in whose middle it stands. */
export const nodeGaugeHeight = ({ height }: Box, lit: boolean): number =>
  lit && height >= LEAST_OPEN_HEIGHT ? height : Math.min(height, LINE_HEIGHT);

export function useNodeGauges(): Pick<Gauges, 'ca' | 'nap'> | null {
  const guessing = useGuessing((state) => state.guessing);
  return usePaced(
    useDeep(({ view }) => {
      if (!view) return null;
      const { ca, nap } = view.gauges;
      return guessing ? { ca: caWithoutAnswer(ca), nap: napWithoutAnswer(nap) } : { ca, nap };
    }),
    CLUSTER_PACE,
  );
}

function NodePips({ ready, booting, most }: { ready: number; booting: number; most: number }): ReactNode {
  if (most > MOST_PIPS) return <Bar value={ready / most} band={[ready / most, (ready + booting) / most]} />;
  return (
    <span className="loop-pips">
      {Array.from({ length: most }, (_, index) => (
        <span key={index} data-pip={index < ready ? 'ready' : index < ready + booting ? 'booting' : 'free'} />
      ))}
    </span>
  );
}

function ThresholdBar({
  ratio,
  threshold,
  parameter,
}: NonNullable<CaGauge['utilization']> & Pick<CaGauge, 'parameter'>): ReactNode {
  const t = useText();
  const isShown = useShownControls()('cluster');
  const setting = useSetting(Math.round(100 * threshold), (percent) => {
    if (parameter) act([{ cluster: { parameters: { [parameter]: percent / 100 } } }]);
  });
  const valueText = formatPercent(setting.value);
  const effect = t.stage.graph.gauges.thresholdEffect(valueText, setting.value / 100 < ratio);
  return (
    <Bar value={ratio} tick={setting.value / 100}>
      {isShown && parameter && (
        <Handle
          {...{ setting, valueText, effect }}
          label={t.stage.graph.gauges.thresholdOfCa}
          min={0}
          max={100}
          step={1}
          className="loop-target"
        />
      )}
    </Bar>
  );
}

function CaFace({ ca, hasNap, box, lit }: { ca: CaGauge; hasNap: boolean; box: Box; lit: boolean }): ReactNode {
  const words = useText().stage.graph.gauges;
  const { state, readyNodes, maxNodes, nodes, utilization, timer } = ca;
  const height = nodeGaugeHeight(box, lit);
  const open = height > LINE_HEIGHT;
  const isCounting = state === 'steady' || state === 'adding';
  const title = isCounting && box.width < 190 ? words.nodesTitle : words.ca[state];
  const common = { autoscaler: 'CA', height, open, lit, title, timer, isWide: true } as const;
  if (state === 'off')
    return <Face {...common} bar={null} reading={words.noAutoscaledPool} brief={words.off} goal={null} />;
  if (utilization) {
    const figure = <b>{formatPercent(100 * utilization.ratio)}</b>;
    return (
      <Face
        {...common}
        bar={<ThresholdBar {...utilization} parameter={ca.parameter} />}
        reading={
          <>
            {words.requested} {figure}
          </>
        }
        brief={figure}
        goal={words.threshold(formatPercent(100 * utilization.threshold))}
      />
    );
  }
  const booting = state === 'adding' ? nodes : 0;
  // With NAP, new pools raise the maximum.
  const most = Math.max(readyNodes + booting, hasNap ? 0 : maxNodes);
  return (
    <Face
      {...common}
      bar={open && <NodePips ready={readyNodes} booting={booting} most={most} />}
      reading={<b className="font-medium">{words.nodes(readyNodes, booting)}</b>}
      brief={hasNap ? words.nodes(readyNodes, 0) : words.nodesOfMax(readyNodes, maxNodes)}
      goal={
        booting > 0 && readyNodes > MOST_BESIDE_MAX
          ? null
          : !hasNap && (booting === 0 || box.width > 195) && words.max(maxNodes)
      }
    />
  );
}

export function CaCard({ box }: { box: Box }): ReactNode {
  const { autoscalerNames } = useText().common;
  const gauges = useNodeGauges();
  const selected = useIsSelected(CA);
  if (!gauges) return null;
  const lit = selected || isNodeGaugeActive(gauges.ca);
  return (
    <Selectable
      target={CA}
      aria-label={autoscalerNames.CA}
      data-state={gauges.ca.state}
      data-lit={lit}
      className="loop-card loop-gauge @container my-auto w-full"
      style={toneOf('CA')}
    >
      <CaFace ca={gauges.ca} hasNap={gauges.nap.state !== 'off'} box={box} lit={lit} />
    </Selectable>
  );
}

export function NapCard({ box }: { box: Box }): ReactNode {
  const t = useText();
  const words = t.stage.graph.gauges;
  const gauges = useNodeGauges();
  const selected = useIsSelected(NAP);
  const guessing = useGuessing((state) => state.guessing);
  if (!gauges) return null;
  const { state, pools, timer } = gauges.nap;
  const lit = selected || isNodeGaugeActive(gauges.nap);
  const height = nodeGaugeHeight(box, lit);
  const open = height > LINE_HEIGHT;
  // While the CA has yet to scan, it is not known whether a pool is needed.
  const isUndecided = guessing || gauges.ca.state === 'scanning';
  const status = state === 'steady' && (pools > 0 || isUndecided) ? words.poolsMade(pools) : words.nap[state];
  const coming = Number(state === 'creating');
  return (
    <Selectable
      target={NAP}
      aria-label={t.common.autoscalerNames.NAP}
      data-state={state}
      data-lit={lit}
      className="loop-card loop-gauge @container my-auto w-full"
      style={toneOf('NAP')}
    >
      <Face
        autoscaler="NAP"
        height={height}
        open={open}
        lit={lit}
        title={words.pools}
        timer={timer}
        isWide
        bar={open && <NodePips ready={pools - coming} booting={coming} most={Math.max(4, pools)} />}
        reading={status}
        brief={status}
        goal={null}
      />
    </Selectable>
  );
}
