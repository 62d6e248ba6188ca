/** `Array.prototype.find`, without copying a large set or map. */
export function findIn<T>(items: Iterable<T>, isWanted: (item: T) => boolean): T | undefined {
  for (const item of items) if (isWanted(item)) return item;
  return undefined;
}
