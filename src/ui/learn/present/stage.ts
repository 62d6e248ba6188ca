import { usePointed } from '../../state/guide';
import { isStaged, usePresenting, type OptionalPanel } from '../../state/modes';
import { usePlayground } from '../../state/store';
import './stage.css';

/** While presenting, the page is laid out for about this size and enlarged to fill the window, as a slide is. */
const SLIDE = { width: 880, height: 540 };

function applyPresentationStyles(): void {
  const state = usePresenting.getState();
  const enlargement = Math.max(1, Math.min(innerWidth / SLIDE.width, innerHeight / SLIDE.height));
  const root = document.documentElement;
  root.toggleAttribute('data-staged', isStaged(state));
  root.style.setProperty('--enlarge', state.presenting ? enlargement.toFixed(2) : '1');
}

/** Only two columns fit, and a lesson or challenge uses one. */
function usuallyFolded(): OptionalPanel[] {
  const { lesson, challenge } = usePlayground.getState().scenario;
  if (!lesson && !challenge) return ['controls'];
  const side: OptionalPanel[] = usePointed.getState().point?.kind === 'why' ? [] : ['side'];
  return lesson && usePresenting.getState().presenting ? [...side, 'controls'] : side;
}

const RIVALS: Partial<Record<OptionalPanel, OptionalPanel>> = { controls: 'side', side: 'controls' };

/** On the enlarged page only one of the controls and the explanations is shown, to leave room for the graph. */
export function togglePanel(panel: OptionalPanel): void {
  const { folded, presenting } = usePresenting.getState();
  const rival = presenting ? RIVALS[panel] : undefined;
  const next = new Set(folded);
  if (next.delete(panel)) {
    if (rival) next.add(rival);
  } else {
    next.add(panel);
    if (rival && !usuallyFolded().includes(rival)) next.delete(rival);
  }
  usePresenting.setState({ folded: [...next] });
}

/** Keeps the panels, and what stage.css reads, in step with the mode, the scenario and the window. */
export function followStage(): void {
  let usual = '';
  function follow(): void {
    const folded = usuallyFolded();
    // The presenter's manual choice is kept until the default changes.
    if (folded.join() === usual) return;
    usual = folded.join();
    usePresenting.setState({ folded });
  }
  for (const store of [usePlayground, usePointed, usePresenting]) store.subscribe(follow);
  usePresenting.subscribe(applyPresentationStyles);
  addEventListener('resize', applyPresentationStyles);
  follow();
  applyPresentationStyles();
}
