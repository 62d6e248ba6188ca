export const EXIT = { expectationFailed: 1, cannotRun: 2 } as const;

/** Ends the command with its message, and without a stack trace. */
export class CommandError extends Error {}

export function systemCodeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
