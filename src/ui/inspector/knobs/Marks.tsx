import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Labels } from '../../../kube/selectors';
import { formatTaint, type Taint } from '../../../kube/taints';
import type { NodeTarget } from '../../../scenario/action-body';
import type { Change } from '../../../scenario/actions';
import { Button } from '../../kit/Button';
import { Chip } from '../../kit/Chip';
import { FirstFew } from '../../kit/FirstFew';
import { act } from '../../state/commands';
import { useFullText } from '../../state/full-text';
import { editMark } from '../controls/edit';
import { KnobRow } from './knobs';

// Taints and labels, on a pool or on one node.

interface MarksProps {
  kind: 'taint' | 'label';
  target: NodeTarget;
  marks: { text: string; removal: Change }[];
}

function Marks({ kind, target, marks }: MarksProps): ReactNode {
  const { controls, inspector } = useFullText();
  const { taints, labels, addTaint, addLabel } = inspector.knobs;
  return (
    <>
      <KnobRow text={{ label: kind === 'taint' ? taints : labels, help: controls.marks[kind].help }}>
        <Button
          variant="ghost"
          size="small"
          icon={Plus}
          aria-label={kind === 'taint' ? addTaint : addLabel}
          className="-mr-2 gap-0.5! text-sm! text-accent-ink! max-lg:h-11"
          onClick={() => editMark(kind, target)}
        >
          {controls.form.add}
        </Button>
      </KnobRow>
      <div className="flex flex-wrap gap-1 empty:hidden">
        <FirstFew>
          {marks.map(({ text, removal }) => (
            <Chip key={text} className="border-transparent bg-sunken! pr-0">
              <span className="truncate" title={text}>
                {text}
              </span>
              <button
                type="button"
                aria-label={controls.form.removeNamed(text)}
                className="-ml-1 grid size-6 shrink-0 place-items-center rounded-full hover:text-danger-ink max-lg:size-11"
                onClick={() => act([removal])}
              >
                <X aria-hidden className="size-3" />
              </button>
            </Chip>
          ))}
        </FirstFew>
      </div>
    </>
  );
}

export function TaintKnob({ target, taints = [] }: { target: NodeTarget; taints?: readonly Taint[] }): ReactNode {
  const marks = taints.map((taint) => ({
    text: formatTaint(taint),
    removal: { taint: { ...target, key: taint.key, effect: taint.effect, remove: true } } satisfies Change,
  }));
  return <Marks kind="taint" target={target} marks={marks} />;
}

export function LabelKnob({ target, labels = {} }: { target: NodeTarget; labels?: Labels }): ReactNode {
  const marks = Object.entries(labels).map(([key, value]) => ({
    text: `${key}=${value}`,
    removal: { label: { ...target, key, remove: true } } satisfies Change,
  }));
  return <Marks kind="label" target={target} marks={marks} />;
}
