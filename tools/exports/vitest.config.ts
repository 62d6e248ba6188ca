import { defineConfig } from 'vitest/config';

// These tests need real programs, so `npm test` leaves them out. docs/conformance.md says how to run them.
export default defineConfig({
  test: { include: ['tools/exports/*.test.ts'], testTimeout: 300_000, hookTimeout: 300_000, fileParallelism: false },
});
