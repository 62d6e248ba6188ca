import { isStaged, usePresenting } from './modes';
import './stage.css';

/** While presenting, the page is laid out for about this size and enlarged to fill the window, as a slide is. */
const SLIDE = { width: 880, height: 540 };

function dress(): void {
  const state = usePresenting.getState();
  const enlargement = Math.max(1, Math.min(innerWidth / SLIDE.width, innerHeight / SLIDE.height));
  const root = document.documentElement;
  root.toggleAttribute('data-staged', isStaged(state));
  root.style.setProperty('--enlarge', state.presenting ? enlargement.toFixed(2) : '1');
}

/** Keeps what stage.css reads in step with the mode and the window. */
export function followStage(): void {
  dress();
  usePresenting.subscribe(dress);
  addEventListener('resize', dress);
}
