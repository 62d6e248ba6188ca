import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { onDemand } from '../kit/on-demand';
import { usePlayground } from '../state/store';
import { SelectionMenu } from './parts/Sheet';
import { Overview } from './targets/Overview';

const Selected = onDemand(async () => (await import('./targets/Selected')).Selected);

/** The selection's knobs, its Why, and what happens next. `menu` holds the actions on the selection. */
export function Inspector({ menu }: { menu: ReactNode }): ReactNode {
  const target = usePlayground((state) => state.target);
  const key = `${target?.kind} ${target?.name}`;
  const scroller = useRef<HTMLDivElement>(null);
  const shown = useRef(key);
  useLayoutEffect(() => {
    if (shown.current === key) return;
    shown.current = key;
    scroller.current?.scrollTo({ top: 0 });
  }, [key]);
  return (
    <SelectionMenu value={menu}>
      <div
        ref={scroller}
        data-inspector
        tabIndex={0}
        className="relative h-full overflow-y-auto -outline-offset-2"
        // A button that changes the selection goes with it, and the focus would fall back to the page.
        onClick={({ currentTarget }) =>
          requestAnimationFrame(
            () => document.activeElement === document.body && currentTarget.focus({ preventScroll: true }),
          )
        }
      >
        {target ? <Selected key={key} target={target} /> : <Overview />}
      </div>
    </SelectionMenu>
  );
}
