import { useEffect, useRef, useState } from 'react';
import { awaitTurn, giveUpTurn } from './turns';

/** Follows `value`, but keeps each one for at least `holdMs`. Zero follows at once; infinity holds. */
export function useSteady<Value>(value: Value, holdMs: number): Value {
  const [held, setHeld] = useState(value);
  const heldSince = useRef(-Infinity);
  useEffect(() => {
    if (value === held || holdMs === Infinity) return undefined;
    const release = (): void => {
      heldSince.current = performance.now();
      setHeld(value);
    };
    const timer = setTimeout(awaitTurn, heldSince.current + holdMs - performance.now(), release);
    return () => {
      clearTimeout(timer);
      giveUpTurn(release);
    };
  }, [value, held, holdMs]);
  return holdMs === 0 ? value : held;
}
