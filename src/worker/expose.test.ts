import { wrap } from 'comlink';
import { expect, test, vi } from 'vitest';
import { exposeToPage } from './expose';

test('an error thrown in a worker reaches the page with its stack and cause', async () => {
  const { port1, port2 } = new MessageChannel();
  vi.stubGlobal('addEventListener', port1.addEventListener.bind(port1));
  vi.stubGlobal('postMessage', port1.postMessage.bind(port1));
  exposeToPage({
    failInWorker() {
      throw new Error('outer', { cause: new Error('inner') });
    },
  });
  await expect(wrap(port2).failInWorker()).rejects.toMatchObject({
    message: 'outer',
    stack: expect.stringContaining('failInWorker'),
    cause: { message: 'inner' },
  });
  port1.close();
});
