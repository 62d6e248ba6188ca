import { Fragment, type ReactNode } from 'react';
import type { Forecast } from '../../../engine/views/forecast';
import { isReplicaScaler } from '../../../kube/manifests';
import { useShownControls } from '../../state/guide';
import { useText } from '../../state/text';
import { AUTOSCALER_KINDS, autoscalersOf, findWorkload } from '../controls/lookups';
import { useDeclared } from '../controls/use-declared';
import { HorizontalKnobs, HorizontalRow } from '../knobs/HorizontalKnobs';
import { ModeKnob, VerticalRow } from '../knobs/VerticalKnobs';
import { Hint } from '../parts/layout';
import { AutoscalerMark, Head } from '../parts/Sheet';
import { Why } from '../why/Why';

const HORIZONTAL: Forecast['event'][] = ['podsReady', 'scaleUp', 'scaleDown', 'kedaPoll', 'hpaSync'];

/** KEDA scales through an HPA of its own. */
const AUTOSCALERS = {
  HPA: { kinds: [AUTOSCALER_KINDS.HPA, AUTOSCALER_KINDS.KEDA], events: HORIZONTAL },
  VPA: { kinds: [AUTOSCALER_KINDS.VPA], events: ['vpaUpdate', 'vpaPass'] },
  MPA: { kinds: [AUTOSCALER_KINDS.MPA], events: HORIZONTAL.toSpliced(-1, 0, 'vpaUpdate') },
} satisfies Record<string, { kinds: string[]; events: Forecast['event'][] }>;

function PodAutoscalerSheet({ name, app }: { name: keyof typeof AUTOSCALERS; app: string }): ReactNode {
  const { inspector } = useText();
  const shows = useShownControls();
  const config = useDeclared();
  const { kinds, events } = AUTOSCALERS[name];
  const workload = findWorkload(config, app);
  const scalers = autoscalersOf(config, app).filter(({ kind }) => kinds.some((wanted) => wanted === kind));
  return (
    <>
      <Head
        mark={<AutoscalerMark name={name} />}
        title={app}
        about={inspector.about[name.toLowerCase() as Lowercase<typeof name>]}
      >
        {scalers.length === 0 && <Hint>{inspector.noAutoscaler(name, app)}</Hint>}
        {workload &&
          scalers.map((scaler, index) => (
            <Fragment key={index}>
              {isReplicaScaler(scaler) && shows('replicas') && (
                <>
                  <HorizontalKnobs full scaler={scaler} workload={workload} />
                  <HorizontalRow scaler={scaler} workload={workload} />
                </>
              )}
              {scaler.kind === 'VerticalPodAutoscaler' && shows('vpa') && (
                <>
                  <ModeKnob vpa={scaler} />
                  <VerticalRow workload={workload} />
                </>
              )}
            </Fragment>
          ))}
      </Head>
      <Why leads={({ controller }) => controller === name} events={events} />
    </>
  );
}

export const HpaSheet = ({ name }: { name: string }): ReactNode => <PodAutoscalerSheet name="HPA" app={name} />;
export const VpaSheet = ({ name }: { name: string }): ReactNode => <PodAutoscalerSheet name="VPA" app={name} />;
export const MpaSheet = ({ name }: { name: string }): ReactNode => <PodAutoscalerSheet name="MPA" app={name} />;
