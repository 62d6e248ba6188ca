import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/** The Encoding Standard's "decode": UTF-8, or UTF-16 with a byte-order mark. Other bytes become U+FFFD. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);
