import { config } from 'zod';

// Compiled parsers need `eval`, which the page's content security policy forbids. This must be set before the first
// schema is made, so every schema takes `z` from here.
config({ jitless: true });

export { z } from 'zod';
