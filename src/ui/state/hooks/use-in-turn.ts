import { useCallback, useEffect, useRef, useState } from 'react';
import { awaitTurn, giveUpTurn, takeNextTurn, takesTurns } from './turns';

/** Follows `value`: immediately while paused, otherwise on this component's turn. Null until the first turn. */
export function useInTurn<Value>(value: Value): Value | null {
  const [shown, setShown] = useState(takesTurns() ? null : value);
  const latest = useRef(value);
  const catchUp = useCallback(() => setShown(latest.current), []);
  useEffect(() => {
    latest.current = value;
    // What is missing is worse than what is stale.
    if (shown === null) takeNextTurn(catchUp);
    else if (value !== shown) awaitTurn(catchUp);
  }, [value, shown, catchUp]);
  useEffect(() => () => giveUpTurn(catchUp), [catchUp]);
  if (value !== shown && !takesTurns()) setShown(value);
  return shown;
}
