import type { ReactNode } from 'react';
import { useShownControls } from '../../state/guide';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { editCluster } from '../controls/edit';
import { ProvisioningKnob } from '../knobs/ClusterKnobs';
import { Totals } from '../knobs/ClusterRows';
import { LimitKnobs } from '../knobs/NodeAutoscalerKnobs';
import { MoreRow, Section } from '../parts/layout';
import { AutoscalerMark, Head } from '../parts/Sheet';
import { NodeAutoscalerWhy } from '../why/NodeAutoscalerWhy';

export function NapSheet(): ReactNode {
  const { inspector } = useText();
  const shows = useShownControls();
  const settings = usePlayground(({ config }) => config?.settings);
  return (
    <>
      <Head mark={<AutoscalerMark name="NAP" />} title={inspector.titles.nap} about={inspector.about.nap}>
        {settings && settings.mode !== 'autopilot' && shows('cluster') && (
          <>
            <ProvisioningKnob settings={settings} />
            <LimitKnobs settings={settings} />
            <MoreRow label={inspector.more.nap} onClick={() => editCluster()} />
          </>
        )}
      </Head>
      <NodeAutoscalerWhy controller="NAP" />
      <Section title={inspector.totals}>
        <Totals />
      </Section>
    </>
  );
}
