import { clsx } from 'clsx';
import { useState, type ReactNode } from 'react';
import { isScalable } from '../../../kube/manifests';
import { METRICS } from '../../../scenario/measured/metrics';
import { Button } from '../../kit/Button';
import { FieldError } from '../../kit/inputs';
import { Warnings } from '../../kit/Warnings';
import { logError } from '../../state/errors';
import { usePlayground } from '../../state/store';
import { CARD, Section } from '../parts';
import { FileSlot } from './FileSlot';
import { leaveSample, loadSample, useFlow } from './flow-store';
import { Queries } from './Queries';
import type { StepProps } from './step-props';
import { useFitText } from './text';

export function MeasureStep({ scenario, outcome }: StepProps): ReactNode {
  const t = useFitText();
  const { sample, areFilesKept } = useFlow();
  const live = usePlayground(({ config }) => config?.manifests);
  const [hasFailed, setFailed] = useState(false);
  const trySample = (): void =>
    void loadSample().then(
      () => setFailed(false),
      (error: unknown) => {
        logError(error);
        setFailed(true);
      },
    );
  return (
    <>
      <div className={clsx(CARD, 'flex flex-wrap items-center justify-between gap-x-4 gap-y-2')}>
        <p>{sample ? t.sample.inUse : t.sample.offer}</p>
        <Button onClick={sample ? leaveSample : trySample}>{sample ? t.sample.leave : t.sample.use}</Button>
        {hasFailed && <FieldError error={t.sample.notLoaded} />}
      </div>
      <div className="grid items-start gap-3 lg:grid-cols-2">
        <Queries workloads={((sample ? undefined : live) ?? scenario.manifests).filter(isScalable)} />
        <Section title={t.files.title}>
          <p className="text-muted">{t.files.help}</p>
          {METRICS.map((metric) => (
            <FileSlot key={metric} metric={metric} reading={outcome?.readings.find((each) => each.metric === metric)} />
          ))}
          <Warnings texts={areFilesKept || sample ? [] : [t.files.notKept]} />
        </Section>
      </div>
    </>
  );
}
