import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Labels } from '../../../../kube/selectors';
import { formatTaint, type Taint } from '../../../../kube/taints';
import type { NodeTarget } from '../../../../scenario/action-body';
import type { Change } from '../../../../scenario/actions';
import { Chip } from '../../../kit/Chip';
import { FirstFew } from '../../../kit/FirstFew';
import { onDemand } from '../../../kit/on-demand';
import { openDialog } from '../../../kit/overlays/dialogs';
import { act } from '../../../state/commands';
import { useText } from '../../../state/text';
import { ActionChip } from '../ActionChip';
import { ChipRow } from '../Card';

// Taints and labels, on a pool or on one node.

const MarkEditor = onDemand(async () => (await import('./MarkEditor')).MarkEditor);

export function AddMarkChips({ target }: { target: NodeTarget }): ReactNode {
  const { marks } = useText().controls;
  return (['taint', 'label'] as const).map((kind) => (
    <ActionChip key={kind} text={marks[kind]} does={() => openDialog(<MarkEditor kind={kind} target={target} />)} />
  ));
}

function Mark({ text, removal }: { text: string; removal: Change }): ReactNode {
  const { form } = useText().controls;
  return (
    <Chip className="border-transparent bg-sunken! pr-0">
      <span className="truncate" title={text}>
        {text}
      </span>
      <button
        type="button"
        aria-label={form.removeNamed(text)}
        className="-ml-1 grid size-6 shrink-0 place-items-center rounded-full hover:text-danger-ink"
        onClick={() => act([removal])}
      >
        <X aria-hidden className="size-3" />
      </button>
    </Chip>
  );
}

export function Marks(props: { target: NodeTarget; taints?: readonly Taint[]; labels?: Labels }): ReactNode {
  const { target, taints = [], labels = {} } = props;
  return (
    <ChipRow>
      <FirstFew>
        {taints.map((taint) => (
          <Mark
            key={formatTaint(taint)}
            text={formatTaint(taint)}
            removal={{ taint: { ...target, key: taint.key, effect: taint.effect, remove: true } }}
          />
        ))}
      </FirstFew>
      <FirstFew>
        {Object.entries(labels).map(([key, value]) => (
          <Mark key={key} text={`${key}=${value}`} removal={{ label: { ...target, key, remove: true } }} />
        ))}
      </FirstFew>
    </ChipRow>
  );
}
