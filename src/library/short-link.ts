const KINDS = ['lesson', 'challenge', 'example'] as const;

/** Something in the library. A field case counts as an example. */
export interface BuiltIn {
  kind: (typeof KINDS)[number];
  id: string;
}

/** The URL's fragment, without its `#`. */
export const shortLinkTo = ({ kind, id }: BuiltIn): string => `${kind}=${id}`;

/** The id is not validated. Trailing punctuation that a chat program included in the link is removed. */
export function parseShortLink(fragment: string): BuiltIn | null {
  const [, word, id = ''] = /^#?([a-z]+)=([\w-]{0,80})/.exec(fragment) ?? [];
  const kind = KINDS.find((each) => each === word);
  return kind ? { kind, id } : null;
}
