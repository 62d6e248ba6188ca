import { omit } from 'es-toolkit';
import { Server } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { ConfigView, NodeView } from '../../../engine/views/views';
import { nodeShape, type NodeShape } from '../../../gke/node-shape';
import { resolveRules } from '../../../gke/rules';
import { groupBy } from '../../../kube/group-by';
import type { Labels } from '../../../kube/selectors';
import { formatTaint } from '../../../kube/taints';
import { ANNOTATION } from '../../../kube/well-known';
import { formatClock, formatCpu, formatDollars, formatMemory } from '../../../text/format';
import { useShownControls } from '../../state/guide';
import { useDeep } from '../../state/hooks/use-deep';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import type { Pool } from '../controls/lookups';
import { SwitchKnob } from '../knobs/knobs';
import { LabelKnob, TaintKnob } from '../knobs/Marks';
import { Facts, Fold, Section } from '../parts/layout';
import { formatAmounts, PodList, TargetLink } from '../parts/lists';
import { AppMark, Head, IconMark } from '../parts/Sheet';
import { REFRESH_MS, Why } from '../why/Why';

function shapeOf(
  { hardware: { machineType, spot, gpu }, zone }: NodeView,
  pool: Pool,
  { settings }: ConfigView,
): NodeShape {
  return nodeShape({ ...pool, machineType, spot, gpu }, zone, resolveRules(settings.rules, settings.parameters));
}

function NodeKnobs({ node, pool, shape }: { node: NodeView; pool: Pool; shape: NodeShape }): ReactNode {
  const { inspector, shell } = useText();
  const target = { node: node.name };
  const key = ANNOTATION.scaleDownDisabled;
  const lifted = node.liftedTaints.map(formatTaint);
  const fromPool = (pool.taints ?? []).filter((taint) => !lifted.includes(formatTaint(taint)));
  const taints = [
    ...new Map([...fromPool, ...node.ownTaints].map((taint) => [taint.key + taint.effect, taint])).values(),
  ];
  const kept = (labels: Labels = {}): [string, string][] =>
    Object.entries(labels).filter(([name]) => !node.liftedLabels.includes(name));
  const labels = { ...Object.fromEntries(kept(pool.labels)), ...node.ownLabels };
  const fromGke = [
    ...shape.taints.slice(pool.taints?.length).map(formatTaint),
    ...kept(shape.labels).flatMap((pair) => (Object.hasOwn(labels, pair[0]) ? [] : [pair.join('=')])),
  ];
  return (
    <>
      <SwitchKnob
        text={inspector.knobs.schedulable}
        on={!node.unschedulable}
        change={(on) => (on ? { uncordon: target } : { cordon: target })}
      />
      <SwitchKnob
        text={inspector.knobs.protected}
        on={node.annotations[key] === 'true'}
        change={(on) => ({ annotate: { ...target, key, ...(on ? { value: 'true' } : { remove: true }) } })}
      />
      <TaintKnob target={target} taints={taints} />
      <Fold label={inspector.more.node}>
        <LabelKnob target={target} labels={labels} />
        <p className="mt-1 font-medium">{shell.details.setByGke}</p>
        <ul className="font-mono text-2xs wrap-anywhere text-muted">
          {fromGke.map((mark) => (
            <li key={mark}>{mark}</li>
          ))}
        </ul>
      </Fold>
    </>
  );
}

/** It has a row for each app, so it leaves out the pods' use, which would redraw them all with every frame. */
const OnNode = memo(function OnNode({ name }: { name: string }): ReactNode {
  const { inspector } = useText();
  const held = usePaced(
    useDeep(({ view }) => {
      const { pods, requested, allocatable } = view?.nodes.find((node) => node.name === name) ?? {};
      return pods?.length && requested && allocatable
        ? { pods: pods.map((pod) => omit(pod, ['used'])), requested, allocatable }
        : null;
    }),
    REFRESH_MS,
  );
  if (!held) return null;
  const { pods, requested, allocatable } = held;
  const groups = [...groupBy(pods, ({ app, system }) => (system ? '' : app))].toSorted(
    ([a], [b]) => Number(!a) - Number(!b),
  );
  return (
    <Section
      title={inspector.onNode}
      aside={inspector.cpuOf(formatCpu(requested.cpuMilli), formatCpu(allocatable.cpuMilli))}
    >
      <div>
        {groups.map(([app, members]) => {
          const label = (
            <>
              <AppMark small app={app} />
              <span className="grow truncate text-ink">
                {app ? inspector.podsOf(members.length, app) : inspector.systemPods}
              </span>{' '}
              <span className="tabular-nums">
                {formatCpu(members.reduce((sum, pod) => sum + pod.requested.cpuMilli, 0))}
              </span>
            </>
          );
          return (
            <Fold key={app} label={label}>
              <PodList pods={members} />
            </Fold>
          );
        })}
      </div>
    </Section>
  );
});

function Details({ node }: { node: NodeView }): ReactNode {
  const { shell, inspector } = useText();
  const { details } = shell;
  const status = details.nodeStatus[node.status];
  return (
    <Section title={inspector.now}>
      <Facts
        facts={[
          [details.status, node.dueAt === null ? status : details.until(status, formatClock(node.dueAt))],
          [
            details.memoryPressure,
            node.memoryPressureUntil !== null && details.noNewPods(formatClock(node.memoryPressureUntil)),
          ],
          [details.kinds.pool, <TargetLink key="pool" kind="pool" name={node.pool} />],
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
    </Section>
  );
}

export function NodeSheet({ name }: { name: string }): ReactNode {
  const { inspector, gke } = useText();
  const shows = useShownControls();
  const node = usePaced(({ view }) => view?.nodes.find((other) => other.name === name), REFRESH_MS);
  const config = usePlayground((state) => state.config);
  const pool = config?.pools.find((other) => other.name === node?.pool);
  const shape = node && pool && config && shapeOf(node, pool, config);
  const isAutopilot = config?.settings.mode === 'autopilot';
  const price = formatDollars(node?.costPerHour ?? 0);
  return (
    <>
      <Head
        mark={<IconMark icon={Server} />}
        title={name}
        about={
          node &&
          (isAutopilot
            ? gke.aboutNode(node.zone, price)
            : inspector.about.node(node.hardware.machineType, node.zone, node.status === 'failed' ? null : price))
        }
      >
        {node && pool && shape && !isAutopilot && shows('pools') && <NodeKnobs node={node} pool={pool} shape={shape} />}
      </Head>
      <Why />
      <OnNode name={name} />
      {node && <Details node={node} />}
    </>
  );
}
