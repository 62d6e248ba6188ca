import { expose, transferHandlers } from 'comlink';

/** Comlink's `expose`, but a thrown error is cloned whole. Comlink's own copy of it leaves out the cause. */
export function exposeToPage(api: object): void {
  const thrown = transferHandlers.get('throw');
  if (thrown) transferHandlers.set('throw', { ...thrown, serialize: ({ value }: never) => [{ value }, []] });
  expose(api);
}
