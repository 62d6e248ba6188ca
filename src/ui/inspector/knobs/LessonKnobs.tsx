import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { isWorkload, qualifiedName } from '../../../kube/manifests';
import { FirstFew } from '../../kit/FirstFew';
import { useShownControls } from '../../state/guide';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { editCluster } from '../controls/edit';
import { CallList } from '../parts/CallList';
import { MoreRow } from '../parts/layout';
import { AppMark, IconMark } from '../parts/Sheet';
import { ProvisioningKnob } from './ClusterKnobs';
import { LimitKnobs } from './NodeAutoscalerKnobs';
import { Policies } from './Policies';
import { PoolKnobs } from './PoolKnobs';
import { WorkloadKnobs } from './WorkloadKnobs';

/** Hidden if the lesson allows none of its knobs. */
function Group({ mark, name, children }: { mark: ReactNode; name: string; children: ReactNode }): ReactNode {
  return (
    <div role="group" aria-label={name} className="mt-1 border-t pt-2 has-[>div:empty]:hidden">
      <h3 className="flex items-center gap-2 font-semibold wrap-anywhere">
        {mark}
        {name}
      </h3>
      <div className="flex flex-col gap-0.5">{children}</div>
    </div>
  );
}

/** Every knob that the lesson's `controls` names, so that none has to be looked for. */
export function LessonKnobs(): ReactNode {
  const t = useText();
  const shows = useShownControls();
  const config = usePlayground((state) => state.config);
  if (!config) return null;
  const { settings, manifests, pools, apps } = config;
  const calls = Object.entries(apps).flatMap(([from, app]) =>
    [...new Set(app.calls?.map(({ to }) => to))].map((to) => ({ from, to })),
  );
  return (
    <>
      {shows('cluster') && (
        <>
          <ProvisioningKnob settings={settings} />
          <LimitKnobs settings={settings} />
          <MoreRow label={t.controls.cluster.title} onClick={() => editCluster()} />
        </>
      )}
      {shows('load', 'replicas', 'requests', 'vpa', 'autoscalers', 'placement') && (
        <FirstFew>
          {manifests.filter(isWorkload).map((workload) => {
            const app = qualifiedName(workload.metadata);
            return (
              <Group key={app} mark={<AppMark app={app} />} name={app}>
                <WorkloadKnobs workload={workload} config={config} />
              </Group>
            );
          })}
        </FirstFew>
      )}
      {shows('calls') && <CallList calls={calls} />}
      {shows('pools') && (
        <FirstFew>
          {pools.map((pool) => (
            <Group key={pool.name} mark={<IconMark icon={Layers} />} name={pool.name}>
              <PoolKnobs pool={pool} />
            </Group>
          ))}
        </FirstFew>
      )}
      {shows('policies') && <Policies />}
    </>
  );
}
