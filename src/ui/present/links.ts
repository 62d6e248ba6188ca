import { encodeLink } from '../../scenario/link';
import { latestScenario, momentOf } from '../store/commands';
import { usePlayground } from '../store/store';

/** The fragment that opens what is on screen, at this moment. */
export function presentFragment(): string {
  const state = usePlayground.getState();
  return encodeLink({ scenario: latestScenario(state), time: momentOf(state) });
}

/** The short fragment of the open scenario, if it is a built-in one and nothing was changed. */
export function shortFragment(): string | null {
  return null;
}
