import { Ellipsis } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { usePlayground } from '../state/store';
import { useText } from '../state/text';
import { CLUSTER, toggleMenu, useGesture } from './gesture-store';

/** The selection's menu, or the cluster's if nothing is selected. */
export function TargetMenu(): ReactNode {
  const { gestures } = useText();
  const id = useId();
  const target = usePlayground((state) => state.target) ?? CLUSTER;
  const isOpen = useGesture(({ menu }) => menu?.opener?.id === id);
  return (
    <Button
      id={id}
      variant="ghost"
      icon={Ellipsis}
      className="max-lg:size-11"
      aria-label={gestures.actionsFor(target.name || gestures.cluster)}
      aria-haspopup="menu"
      aria-expanded={isOpen}
      onClick={({ currentTarget }) => toggleMenu(target, currentTarget, 'bottom')}
    />
  );
}
