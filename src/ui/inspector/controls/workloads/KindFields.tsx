import type { ReactNode } from 'react';
import type { WorkloadManifest } from '../../../../kube/manifests';
import { useField } from '../../../kit/form/context';
import { textOf } from '../../../kit/form/draft';
import { NumberField, SelectField } from '../../../kit/form/fields';
import { Row } from '../../../kit/form/groups';
import { Select } from '../../../kit/inputs';
import { useFullText } from '../../../state/full-text';
import { CronJobFields, JobFields } from './JobFields';
import { RolloutFields } from './RolloutFields';

function StrategyFields(): ReactNode {
  const { workload } = useFullText().controls;
  const { set } = useField('strategy');
  const type = textOf(useField('strategy.type').value) || 'RollingUpdate';
  return (
    <Row>
      <Select
        text={workload.strategy}
        options={['RollingUpdate', 'Recreate']}
        value={type}
        onChange={(chosen) => set({ type: chosen })}
      />
      {type === 'RollingUpdate' && (
        <>
          <NumberField at="strategy.rollingUpdate.maxSurge" text={workload.maxSurge} placeholder="25%" />
          <NumberField at="strategy.rollingUpdate.maxUnavailable" text={workload.maxUnavailable} placeholder="25%" />
        </>
      )}
      <NumberField at="minReadySeconds" text={workload.minReady} placeholder="0" />
      <NumberField at="progressDeadlineSeconds" text={workload.progressDeadline} placeholder="600" />
    </Row>
  );
}

/** What one kind of workload has and the others lack, in the scope of its spec. */
export function KindFields({ kind }: { kind: WorkloadManifest['kind'] }): ReactNode {
  const { workload } = useFullText().controls;
  const replicas = <NumberField at="replicas" text={workload.replicas} />;
  const fields = {
    Deployment: (
      <>
        {replicas}
        <StrategyFields />
      </>
    ),
    StatefulSet: (
      <Row>
        {replicas}
        <SelectField
          at="podManagementPolicy"
          text={workload.podManagement}
          options={['OrderedReady', 'Parallel']}
          absent="OrderedReady"
        />
      </Row>
    ),
    Job: <JobFields />,
    CronJob: <CronJobFields />,
    Rollout: <RolloutFields />,
    DaemonSet: null,
    Pod: null,
  };
  return fields[kind];
}
