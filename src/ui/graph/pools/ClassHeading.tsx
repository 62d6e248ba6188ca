import { clsx } from 'clsx';
import { ListOrdered } from 'lucide-react';
import type { ReactNode } from 'react';
import { select } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { isSameTarget, targetAttributes } from '../../state/targets';
import { useText } from '../../state/text';

/** Stands above the pools of a ComputeClass, and selects it. */
export function ClassHeading({ name, height }: { name: string; height: number }): ReactNode {
  const target = { kind: 'class', name } as const;
  const selected = usePlayground((state) => isSameTarget(state.target, target));
  return (
    <button
      type="button"
      {...targetAttributes(target)}
      tabIndex={-1}
      aria-current={selected}
      className={clsx(
        'sticky left-0 flex w-fit items-center gap-1.5 rounded-md px-3 text-xs font-semibold',
        selected ? 'text-accent-ink' : 'text-muted hover:text-ink',
      )}
      style={{ height }}
      onClick={() => select(target)}
    >
      <ListOrdered aria-hidden className="size-3.5" />
      {useText().gke.classes.heading(name)}
    </button>
  );
}
