import type { HTMLAttributes, SyntheticEvent } from 'react';
import { select } from '../../state/commands';
import { targetAttributes, targetOf, type Target } from '../../state/targets';

/** The props of a target that holds other targets, and so cannot be a button. */
export function selectable(target: Target, label: string, selected: boolean): HTMLAttributes<HTMLElement> {
  function choose(event: SyntheticEvent): void {
    if (targetOf(event.target as Element)?.kind === target.kind) select(target);
  }
  return {
    ...targetAttributes(target),
    role: 'group',
    tabIndex: -1,
    'aria-label': label,
    'aria-current': selected,
    onClick: choose,
    onKeyDown(event) {
      if (event.target !== event.currentTarget || (event.key !== 'Enter' && event.key !== ' ')) return;
      event.preventDefault();
      choose(event);
    },
  };
}
