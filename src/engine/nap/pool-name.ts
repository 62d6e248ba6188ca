import { hashText } from '../base/random';

const MAX_TYPE_LENGTH = 14;
const ID_LENGTH = 8;

/** `n2d-standard-16` gives `n2d-standar-16`. */
function shorten(machineType: string): string {
  const excess = machineType.length - MAX_TYPE_LENGTH;
  const [family, middle = '', ...rest] = machineType.split('-');
  return excess > 0 ? [family, middle.slice(0, -excess), ...rest].join('-') : machineType;
}

/** As GKE names them: `nap-e2-standard-4-1kwag2qv`. The suffix is derived from `salt`. */
export function poolName(
  pool: { machineType: string; spot: boolean; preemptible?: boolean; gpus: number },
  salt: string,
): string {
  const first = hashText(salt);
  const id = [first, hashText(salt, first)].map((hash) =>
    hash
      .toString(36)
      .padStart(ID_LENGTH, '0')
      .slice(-ID_LENGTH / 2),
  );
  return [
    'nap',
    shorten(pool.machineType),
    pool.spot && (pool.preemptible ? 'pvm' : 'spot'),
    pool.gpus > 0 && `gpu${pool.gpus}`,
    id.join(''),
  ]
    .filter(Boolean)
    .join('-');
}
