import type { ReactNode } from 'react';
import type { ClusterView, PodView } from '../../../engine/views/views';
import { textOf } from '../../kit/form/draft';
import { usePaced } from '../../state/hooks/use-paced';
import { useFullText } from '../../state/full-text';
import { Facts, Section } from '../parts/layout';
import { formatAmounts, TargetLink } from '../parts/lists';
import { PodVolumes } from '../parts/PodVolumes';
import { AppMark, Head } from '../parts/Sheet';
import { inspectionOf, REFRESH_MS, Why } from '../why/Why';

function findPod(view: ClusterView | null, name: string): { pod?: PodView; node?: string } {
  const isIt = (pod: PodView): boolean => pod.name === name;
  const node = view?.nodes.find(({ pods }) => pods?.some(isIt));
  return { pod: (node ? node.pods : view?.pendingPods)?.find(isIt), node: node?.name };
}

const listAmounts = (amounts: Record<string, unknown> = {}): string =>
  [amounts.cpu, amounts.memory].map(textOf).filter(Boolean).join(' · ');

function Containers(): ReactNode {
  const { inspector, controls, shell } = useFullText();
  const containers = usePaced(inspectionOf, REFRESH_MS)?.containers ?? [];
  if (containers.length === 0) return null;
  return (
    <Section title={inspector.containers} aside={shell.details.requested}>
      <Facts
        facts={containers.map(({ name, resources: { requests, limits } = {} }) => [
          name,
          <>
            {listAmounts({ ...limits, ...requests }) || controls.form.none}
            {listAmounts(limits) && (
              <span className="block text-xs font-normal text-muted">{inspector.limit(listAmounts(limits))}</span>
            )}
          </>,
        ])}
      />
    </Section>
  );
}

export function PodSheet({ name }: { name: string }): ReactNode {
  const { inspector, shell } = useFullText();
  const { details } = shell;
  const { pod, node } = findPod(
    usePaced(({ view }) => view, REFRESH_MS),
    name,
  );
  return (
    <>
      <Head mark={pod && <AppMark app={pod.app} />} title={name} about={pod && inspector.about.pod(pod.app)}>
        {pod && (
          <Facts
            facts={[
              [details.status, details.podStatus[pod.status]],
              [details.kinds.workload, pod.system ? pod.app : <TargetLink key="app" kind="workload" name={pod.app} />],
              [
                details.kinds.node,
                node === undefined ? details.noNode : <TargetLink key="node" kind="node" name={node} />,
              ],
              [details.requested, formatAmounts(pod.requested)],
              [details.used, formatAmounts(pod.used)],
              [details.restarts, pod.restarts],
            ]}
          />
        )}
      </Head>
      <Why />
      <Containers />
      {pod && <PodVolumes pod={pod} />}
    </>
  );
}
