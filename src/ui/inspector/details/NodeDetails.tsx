import type { ReactNode } from 'react';
import type { ConfigView, NodeView } from '../../../engine/views/views';
import { nodeShape } from '../../../gke/node-shape';
import { resolveRules } from '../../../gke/rules';
import type { Labels } from '../../../kube/selectors';
import { formatTaint } from '../../../kube/taints';
import { ANNOTATION } from '../../../kube/well-known';
import { formatClock, formatDollars, formatMemory } from '../../../text/format';
import { Disclosure } from '../../kit/form/groups';
import { Checkbox } from '../../kit/inputs';
import { act } from '../../state/commands';
import { useText } from '../../state/text';
import { ActionChip } from '../controls/ActionChip';
import { ChipRow } from '../controls/Card';
import { AddMarkChips, Marks } from '../controls/pools/marks';
import { Facts, formatAmounts, Part, PodList, SubjectLink } from './parts';

function NodeActions({ node }: { node: NodeView }): ReactNode {
  const { details } = useText().shell;
  const target = { node: node.name };
  const key = ANNOTATION.scaleDownDisabled;
  return (
    <Part title={details.actions}>
      <ChipRow>
        {node.unschedulable ? (
          <ActionChip text={details.uncordon} does={{ uncordon: target }} />
        ) : (
          <ActionChip text={details.cordon} does={{ cordon: target }} />
        )}
        <ActionChip text={details.drain} does={{ drain: target }} />
        <ActionChip text={details.fail} does={{ failNode: target }} />
        <ActionChip text={details.reclaim} does={{ reclaim: target }} />
      </ChipRow>
      <Checkbox
        text={details.scaleDownDisabled}
        checked={node.annotations[key] === 'true'}
        onChange={(on) => act([{ annotate: { ...target, key, ...(on ? { value: 'true' } : { remove: true }) } }])}
      />
    </Part>
  );
}

export function NodeDetails({ node, config }: { node: NodeView; config: ConfigView }): ReactNode {
  const { details } = useText().shell;
  const pool = config.pools.find(({ name }) => name === node.pool);
  const { machineType, spot, gpu } = node.hardware;
  const shape =
    pool &&
    nodeShape(
      { ...pool, machineType, spot, gpu },
      node.zone,
      resolveRules(config.settings.rules, config.settings.parameters),
    );
  const lifted = node.liftedTaints.map(formatTaint);
  const fromPool = (pool?.taints ?? []).filter((taint) => !lifted.includes(formatTaint(taint)));
  const taints = [
    ...new Map([...fromPool, ...node.ownTaints].map((taint) => [taint.key + taint.effect, taint])).values(),
  ];
  const kept = (labels: Labels = {}): [string, string][] =>
    Object.entries(labels).filter(([key]) => !node.liftedLabels.includes(key));
  const labels = { ...Object.fromEntries(kept(pool?.labels)), ...node.ownLabels };
  const fromGke = [
    ...(shape?.taints.slice(pool?.taints?.length).map(formatTaint) ?? []),
    ...kept(shape?.labels).flatMap((pair) => (Object.hasOwn(labels, pair[0]) ? [] : [pair.join('=')])),
  ];
  const status = details.nodeStatus[node.status];
  return (
    <>
      <Facts
        facts={[
          [details.status, node.dueAt === null ? status : details.until(status, formatClock(node.dueAt))],
          [
            details.memoryPressure,
            node.memoryPressureUntil !== null && details.noNewPods(formatClock(node.memoryPressureUntil)),
          ],
          [details.kinds.pool, <SubjectLink key="pool" kind="pool" name={node.pool} />],
          [details.zone, node.zone],
          [details.machine, shape ? `${machineType} · ${details.perHour(formatDollars(shape.pricePerHour))}` : null],
          [details.gpus, node.gpus > 0 && node.gpus],
          [details.allocatable, formatAmounts(node.allocatable)],
          [details.requested, formatAmounts(node.requested)],
          [details.used, formatAmounts(node.used)],
          [
            details.storage,
            details.requestedOf(formatMemory(node.storage.requested), formatMemory(node.storage.allocatable)),
          ],
          [details.pods, node.pods === null && node.podCount],
        ]}
      />
      <NodeActions node={node} />
      <Part title={details.marks}>
        <Marks target={{ node: node.name }} taints={taints} labels={labels} />
        <ChipRow>
          <AddMarkChips target={{ node: node.name }} />
        </ChipRow>
        <Disclosure label={details.setByGke}>
          <ul className="font-mono text-2xs wrap-anywhere text-muted">
            {fromGke.map((mark) => (
              <li key={mark}>{mark}</li>
            ))}
          </ul>
        </Disclosure>
      </Part>
      <PodList pods={node.pods ?? []} />
    </>
  );
}
