import { announceActions } from './announce-actions';
import { announceRefusals } from './announce-refusals';

export function announce(): void {
  announceActions();
  announceRefusals();
}
