import type { ReactNode } from 'react';
import type { PodView } from '../../../engine/views/views';
import { useText } from '../../state/text';
import { ActionChip } from '../controls/ActionChip';
import { ChipRow } from '../controls/Card';
import { PodVolumes } from './PodVolumes';
import { Facts, formatAmounts, Part, SubjectLink } from './parts';

export function PodDetails({ pod, node }: { pod: PodView; node: string | undefined }): ReactNode {
  const { details } = useText().shell;
  return (
    <>
      <Facts
        facts={[
          [details.status, details.podStatus[pod.status]],
          [details.kinds.workload, pod.system ? pod.app : <SubjectLink key="app" kind="workload" name={pod.app} />],
          [
            details.kinds.node,
            node === undefined ? details.noNode : <SubjectLink key="node" kind="node" name={node} />,
          ],
          [details.requested, formatAmounts(pod.requested)],
          [details.used, formatAmounts(pod.used)],
          [details.restarts, pod.restarts],
        ]}
      />
      <PodVolumes key={pod.name} pod={pod} />
      <Part title={details.actions}>
        <ChipRow>
          <ActionChip text={details.kill} does={{ killPod: { pod: pod.name } }} />
          <ActionChip text={details.deletePod} does={{ delete: { kind: 'Pod', name: pod.name } }} />
        </ChipRow>
      </Part>
    </>
  );
}
