import type { ComponentProps, ReactNode, SyntheticEvent } from 'react';
import { select } from '../state/commands';
import { usePlayground } from '../state/store';
import { isSameTarget, targetAttributes, type Target } from '../state/targets';

export const useIsSelected = (target: Target): boolean => usePlayground((state) => isSameTarget(state.target, target));

/** Draws a target. It is a group and not a button, because it may hold sliders and other targets. */
export function Selectable({ target, ...rest }: { target: Target } & ComponentProps<'div'>): ReactNode {
  const selected = useIsSelected(target);
  const isOwn = ({ target: element, currentTarget }: SyntheticEvent): boolean =>
    element instanceof Element && element.closest('[data-target], input:not([type="range"])') === currentTarget;
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions
    <div
      role="group"
      tabIndex={selected ? 0 : -1}
      aria-current={selected}
      onClick={(event) => isOwn(event) && select(target)}
      onKeyDown={(event) => event.key === 'Enter' && isOwn(event) && select(target)}
      {...targetAttributes(target)}
      {...rest}
    />
  );
}
