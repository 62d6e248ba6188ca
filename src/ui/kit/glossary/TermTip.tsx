import { useEffect, useState, type CSSProperties, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import { isTermId } from './find-terms';
import { TIP_ID, watchTerms, type Asked } from './watch-terms';

const GAP_PX = 6;
const HEIGHT_PX = 90;

/** On the side of the anchor with more room, and within the window. */
function placeBeside(anchor: HTMLElement): CSSProperties {
  const { left, top, bottom } = anchor.getBoundingClientRect();
  // In the graph a term heads its card, which the tip must not cover.
  const isAbove = top >= (anchor.closest('[data-target]') ? HEIGHT_PX : innerHeight - bottom);
  return {
    left: `clamp(0.5rem, ${left}px, 100vw - var(--width) - 0.5rem)`,
    ...(isAbove ? { bottom: innerHeight - top + GAP_PX } : { top: bottom + GAP_PX }),
  };
}

function Tip({ anchor, ids }: Asked): ReactNode {
  const { terms } = useFullText();
  // The sentence under the pointer may be replaced as the run advances.
  const isThere = usePlayground(() => anchor.isConnected);
  useEffect(() => {
    if (anchor.hasAttribute('aria-describedby')) return undefined;
    anchor.setAttribute('aria-describedby', TIP_ID);
    return () => anchor.removeAttribute('aria-describedby');
  }, [anchor]);
  const known = ids.filter((id) => isTermId(id, terms));
  if (!isThere || known.length === 0) return null;
  return (
    <div
      id={TIP_ID}
      role="tooltip"
      style={placeBeside(anchor)}
      className="pointer-events-none fixed z-50 grid w-(--width) gap-2 rounded-lg bg-ink px-3 py-2 text-[calc(var(--text-xs)*var(--enlarge,1))]/snug text-surface shadow-pop [--width:min(24em,100vw-1rem)]"
    >
      {known.map((id) => (
        <p key={id}>
          <b className="block font-semibold">{terms[id].name}</b> {terms[id].meaning}
        </p>
      ))}
    </div>
  );
}

/** The single tooltip for the hovered or focused terms. */
export function TermTip(): ReactNode {
  const { title } = useFullText().workshop.glossary;
  const [asked, setAsked] = useState<Asked | null>(null);
  useEffect(() => watchTerms(setAsked), []);
  if (!asked) return null;
  return createPortal(
    <aside aria-label={title}>
      <Tip {...asked} />
    </aside>,
    document.body,
  );
}
