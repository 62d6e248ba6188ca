/** FNV-1a over UTF-16 code units. */
export function hashText(text: string, seed = 0x811c9dc5): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}

/** MurmurHash3's finalizer: nearby inputs give unrelated outputs, and no two inputs give the same one. */
function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** Each purpose has its own stream, so that changing one setting leaves the other draws as they were. */
export interface RandomStream {
  readonly key: number;
  drawn: number;
}

export function randomStream(seed: number, purpose: string): RandomStream {
  return { key: hashText(`${seed}:${purpose}`), drawn: 0 };
}

/** The stream's draw number `index`, in [0, 1), without advancing it. */
export function randomAt(stream: RandomStream, index: number): number {
  return scramble(stream.key + Math.imul(index, 0x9e3779b9)) / 0x100000000;
}

export const nextRandom = (stream: RandomStream): number => randomAt(stream, stream.drawn++);
