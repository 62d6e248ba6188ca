/** A command that cannot be carried out. Its message is what the console prints. */
export class KubectlError extends Error {}

export function fail(message: string): never {
  throw new KubectlError(message);
}
