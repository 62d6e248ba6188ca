import type { MenuCatalog } from '../../../text/menu-catalog';
import { endsOfCall, type Target } from '../../state/targets';

/** Such as `Node main-3`. */
export function titleOf(target: Target, { kinds }: MenuCatalog): string {
  const name = target.kind === 'call' ? Object.values(endsOfCall(target)).join(' → ') : target.name;
  return `${kinds[target.kind]} ${name}`.trim();
}
