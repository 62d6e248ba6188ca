import type { ReactNode } from 'react';
import { totalLimitsOf } from '../../../scenario/pool-size';
import { useShownControls } from '../../state/guide';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { editCluster } from '../controls/edit';
import { ProfileKnob } from '../knobs/ClusterKnobs';
import { LimitsInUse } from '../knobs/ClusterRows';
import { ScaleDownKnobs } from '../knobs/NodeAutoscalerKnobs';
import { MoreRow, Section } from '../parts/layout';
import { TargetList, type ListedTarget } from '../parts/lists';
import { AutoscalerMark, Head } from '../parts/Sheet';
import { NodeAutoscalerWhy } from '../why/NodeAutoscalerWhy';

export function CaSheet(): ReactNode {
  const { inspector, controls } = useText();
  const { panel } = controls;
  const shows = useShownControls();
  const { settings, pools = [] } = usePlayground((state) => state.config) ?? {};
  const targets = pools.map(({ name, autoscaling, zones }): ListedTarget => ({
    kind: 'pool',
    name,
    note: autoscaling ? panel.nodeRange(totalLimitsOf(autoscaling, zones.length), 1) : panel.fixedSize,
  }));
  return (
    <>
      <Head mark={<AutoscalerMark name="CA" />} title={inspector.titles.ca} about={inspector.about.ca}>
        {settings && shows('cluster') && (
          <>
            <ProfileKnob settings={settings} />
            <ScaleDownKnobs settings={settings} />
            <MoreRow label={inspector.more.ca} onClick={() => editCluster('ca')} />
          </>
        )}
      </Head>
      <LimitsInUse />
      <NodeAutoscalerWhy controller="CA" />
      {targets.length > 0 && (
        <Section title={panel.pools}>
          <TargetList targets={targets} />
        </Section>
      )}
    </>
  );
}
