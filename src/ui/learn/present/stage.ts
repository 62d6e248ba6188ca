import { usePointed } from '../../state/guide';
import { isStaged, usePresenting } from '../../state/modes';
import { rememberedArrangement, usePanels, type FoldingPanel } from '../../state/panels';
import { usePlayground } from '../../state/store';
import './stage.css';

/** While presenting, the page is laid out for about this size and enlarged to fill the window, as a slide is. */
const SLIDE = { width: 1040, height: 600 };

function applyPresentationStyles(): void {
  const state = usePresenting.getState();
  const enlargement = Math.max(1, Math.min(innerWidth / SLIDE.width, innerHeight / SLIDE.height));
  const root = document.documentElement;
  root.toggleAttribute('data-staged', isStaged(state));
  root.style.setProperty('--enlarge', state.presenting ? enlargement.toFixed(2) : '1');
}

/** A slide has room for the graph and one more thing: the lesson, or else the charts. */
function foldedOnStage(): FoldingPanel[] {
  const { lesson, challenge } = usePlayground.getState().scenario;
  if (!lesson && !challenge) return ['side'];
  return usePointed.getState().point?.kind === 'chart' ? [] : ['charts'];
}

/** Keeps the panels, and what stage.css reads, in step with the mode, the scenario and the window. */
export function followStage(): void {
  let usual: string | undefined;
  function follow(): void {
    const folded = isStaged(usePresenting.getState()) ? foldedOnStage() : undefined;
    // The presenter's own choice is kept until the default changes.
    if (folded?.join() === usual) return;
    usual = folded?.join();
    usePanels.setState(folded ? { folded, sizes: {} } : rememberedArrangement());
  }
  for (const store of [usePlayground, usePointed, usePresenting]) store.subscribe(follow);
  usePresenting.subscribe(applyPresentationStyles);
  addEventListener('resize', applyPresentationStyles);
  follow();
  applyPresentationStyles();
}
