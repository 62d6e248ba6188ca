export const asError = (thrown: unknown): Error => (thrown instanceof Error ? thrown : new Error(String(thrown)));

/** Logs the stack and cause of an error for which the page shows its own message. */
export function logError(error: unknown): null {
  console.error(error);
  return null;
}

/** The stack of the error and of each cause. Only some browsers begin a stack with the message. */
export function traceOf(error: Error): string {
  const { stack = '', cause } = error;
  const own = stack.includes(error.message) ? stack : `${String(error)}\n${stack}`;
  return cause === undefined ? own : `${own}\nCaused by: ${traceOf(asError(cause))}`;
}
