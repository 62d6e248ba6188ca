import { useEffect } from 'react';
import type { Subject } from '../../../engine/history/decision';
import { parsePoint, type Point } from '../../../scenario/lesson/point';
import { usePointed } from '../../state/guide';
import './pointer.css';

/** The target may appear later, as a new pool does, or be re-rendered. */
const LOOK_EVERY_MS = 250;

/** `parsePoint` admits no character that could end the quotes. */
function selectorOf({ kind, name }: Point): string {
  if (name === '') return kind === 'why' ? '[data-panel="side"]' : `[data-${kind}]`;
  return name.endsWith('*') ? `[data-${kind}^="${name.slice(0, -1)}"]` : `[data-${kind}="${name}"]`;
}

/** The thing to select so that the Why panel explains it. */
export function subjectAt(place: string | undefined): Subject | null {
  const { kind, name = '' } = parsePoint(place ?? '') ?? {};
  return (kind === 'workload' || kind === 'pool' || kind === 'node') && !name.endsWith('*') ? { kind, name } : null;
}

/** Draws a ring around the target for as long as the caller passes it. */
export function usePointer(place: string | undefined): void {
  useEffect(() => {
    const point = parsePoint(place ?? '');
    if (!point) return undefined;
    let ringed: Element | null = null;
    const look = (): void => {
      const card = document.querySelector(`main ${selectorOf(point)}`);
      if (card === ringed) return;
      ringed?.removeAttribute('data-pointed');
      card?.setAttribute('data-pointed', point.kind);
      if (point.kind === 'chart') card?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
      ringed = card;
    };
    usePointed.setState({ point });
    look();
    const timer = setInterval(look, LOOK_EVERY_MS);
    return () => {
      clearInterval(timer);
      ringed?.removeAttribute('data-pointed');
      usePointed.setState({ point: null });
    };
  }, [place]);
}
