import { clsx } from 'clsx';
import { sumBy } from 'es-toolkit';
import { ArrowUp, Flame, HeartPulse } from 'lucide-react';
import type { ReactNode } from 'react';
import { prioritiesOf, tiersOf } from '../../../gke/class-priorities';
import { keyOfManifest, type CapacityBuffer, type ComputeClass } from '../../../kube/manifests';
import type { ComputeClassSpec, Priority } from '../../../kube/objects/compute-class';
import type { Change } from '../../../scenario/actions';
import { CLASS_TEXT } from '../../../text/class-catalog';
import { describePriority } from '../../../text/explain/ca-classes';
import { IconButton } from '../../kit/Button';
import { FirstFew } from '../../kit/FirstFew';
import { act } from '../../state/commands';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import { useLanguage } from '../../state/text';
import { BufferEditor, bufferSubjects, ClassEditor, classOfWorkload } from '../controls/classes/class-editors';
import { openEditor } from '../controls/open-editor';
import { useDeclared } from '../controls/use-declared';
import { MoreRow } from '../parts/layout';
import { isOutOfStock, restock, stockoutOf, swapPriorities } from './class-changes';
import { SwitchKnob } from './knobs';

const patchOf = ({ metadata: { name } }: ComputeClass, spec: ComputeClassSpec): Change => ({
  patch: { kind: 'ComputeClass', name, patch: { spec } },
});

interface ClassProps {
  computeClass: ComputeClass;
  isEditable: boolean;
}

interface PriorityRowProps extends ClassProps {
  index: number;
  rule: Priority;
  /** The index of the priority that is listed above it. */
  above: number | undefined;
}

function PriorityRow({ computeClass, isEditable, index, rule, above }: PriorityRowProps): ReactNode {
  const t = useFullText();
  const words = t.gke.classes;
  const nodes = usePaced(({ view }) =>
    sumBy(view?.pools ?? [], ({ standing, readyNodes }) =>
      standing?.name === computeClass.metadata.name && standing.rule === index ? readyNodes : 0,
    ),
  );
  const isOut = usePlayground(({ config }) => isOutOfStock(config?.faults ?? [], rule));
  const stockout = stockoutOf(rule);
  function toggleStock(): void {
    const { config, time } = usePlayground.getState();
    if (stockout) act(isOut ? restock(config?.faults ?? [], rule, time) : [{ stockout }]);
  }
  function moveUp(): void {
    const priorities = swapPriorities(computeClass.spec.priorities ?? [], index, above ?? index);
    act([patchOf(computeClass, { priorities })]);
  }
  return (
    <div data-priority={index + 1} className="flex min-h-11 items-center gap-2">
      <span
        className={clsx(
          'grid size-5 shrink-0 place-items-center rounded-full text-xs font-semibold tabular-nums',
          nodes > 0 ? 'bg-ink text-surface' : 'bg-sunken text-muted',
        )}
      >
        {index + 1}
      </span>
      <div className="min-w-0 grow">
        <p className="font-medium wrap-anywhere">{describePriority(rule, t)}</p>
        <p className="text-xs text-muted tabular-nums">
          {words.nodes(nodes)}
          {rule.priorityScore !== undefined && ` · ${words.score(rule.priorityScore)}`}
          {isOut && <span className="text-danger-ink"> · {words.outOfStock}</span>}
        </p>
      </div>
      {isEditable && above !== undefined && (
        <IconButton icon={ArrowUp} label={words.moveUp(index + 1)} className="max-lg:size-11" onClick={moveUp} />
      )}
      {isEditable && stockout && (
        <IconButton
          icon={isOut ? HeartPulse : Flame}
          label={words[isOut ? 'restock' : 'runOut'](index + 1)}
          className="-mr-1.5 max-lg:size-11"
          onClick={toggleStock}
        />
      )}
    </div>
  );
}

/** In the order in which they are tried. */
export function Priorities(props: ClassProps): ReactNode {
  const { spec } = props.computeClass;
  const tiers = tiersOf(spec);
  const ordered = [...prioritiesOf(spec).entries()].sort(([a], [b]) => (tiers[a] ?? 0) - (tiers[b] ?? 0));
  return (
    <FirstFew>
      {ordered.map(([index, rule], place) => {
        const [above] = ordered.slice(0, place).findLast(([other]) => tiers[other] !== tiers[index]) ?? [];
        return <PriorityRow key={index} {...props} index={index} rule={rule} above={above} />;
      })}
    </FirstFew>
  );
}

const amountsOf = ({ spec: { replicas, percentage } }: CapacityBuffer): string =>
  [replicas ?? [], percentage === undefined ? [] : `${percentage}%`].flat().join(' / ');

export function ClassKnobs({ computeClass }: Pick<ClassProps, 'computeClass'>): ReactNode {
  const words = useFullText().gke.classes;
  const isAutopilot = usePlayground(({ config }) => config?.settings.mode === 'autopilot');
  const { edit, buffer } = CLASS_TEXT[useLanguage()];
  const declared = useDeclared();
  const { nodePoolAutoCreation, activeMigration, whenUnsatisfiable } = computeClass.spec;
  return (
    <>
      {!isAutopilot && !computeClass.spec.autopilot?.enabled && (
        <SwitchKnob
          text={words.createsPools}
          on={nodePoolAutoCreation?.enabled === true}
          change={(enabled) => patchOf(computeClass, { nodePoolAutoCreation: { enabled } })}
        />
      )}
      <SwitchKnob
        text={words.migrates}
        on={activeMigration?.optimizeRulePriority === true}
        change={(optimizeRulePriority) => patchOf(computeClass, { activeMigration: { optimizeRulePriority } })}
      />
      <SwitchKnob
        text={words.anyway}
        on={whenUnsatisfiable === 'ScaleUpAnyway'}
        change={(on) => patchOf(computeClass, { whenUnsatisfiable: on ? 'ScaleUpAnyway' : 'DoNotScaleUp' })}
      />
      <MoreRow
        label={edit}
        onClick={() => openEditor((config) => <ClassEditor config={config} existing={computeClass} />)}
      />
      {bufferSubjects(declared, (workload) => classOfWorkload(workload) === computeClass.metadata.name).map((of) => (
        <MoreRow
          key={keyOfManifest(of)}
          label={buffer.row(of.kind === 'CapacityBuffer' ? (of.spec.scalableRef?.name ?? '') : of.metadata.name)}
          value={of.kind === 'CapacityBuffer' ? amountsOf(of) : undefined}
          onClick={() => openEditor((config) => <BufferEditor config={config} of={of} />)}
        />
      ))}
    </>
  );
}
