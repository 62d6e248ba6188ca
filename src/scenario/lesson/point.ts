const NAMED = ['workload', 'pool', 'node', 'chart'] as const;
const SINGLE = ['pending', 'stats', 'why'] as const;

export const POINT_FORMS = [...NAMED.map((kind) => `${kind}/NAME`), ...SINGLE];

/** A target on the screen. A name that ends in `*` matches every name with that prefix. */
export interface Point {
  kind: (typeof NAMED)[number] | (typeof SINGLE)[number];
  name: string;
}

export function parsePoint(text: string): Point | null {
  const [, first, name] = /^([a-z]+)(?:\/([a-z0-9][-a-z0-9./]*\*?))?$/.exec(text) ?? [];
  const kind = [...(name === undefined ? SINGLE : NAMED)].find((each) => each === first);
  return kind ? { kind, name: name ?? '' } : null;
}
