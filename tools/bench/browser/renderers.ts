import { readFileSync } from 'node:fs';
import type { Browser } from '@playwright/test';

interface Renderers {
  cpuSinceLastAsked(): Promise<number>;
  /** The largest resident size that the busiest has had. Only Linux tells it. */
  peakMegabytes(): Promise<number>;
}

/** Watches the processes in which pages and their workers run. */
export async function watchRenderers(browser: Browser): Promise<Renderers> {
  const session = await browser.newBrowserCDPSession();
  const list = async (): Promise<{ id: number; cpuTime: number }[]> =>
    (await session.send('SystemInfo.getProcessInfo')).processInfo.filter(({ type }) => type === 'renderer');
  const cpuSoFar = async (): Promise<number> => (await list()).reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  let cpu = await cpuSoFar();
  return {
    async cpuSinceLastAsked() {
      const before = cpu;
      cpu = await cpuSoFar();
      return cpu - before;
    },
    async peakMegabytes() {
      const [busiest] = (await list()).toSorted((a, b) => b.cpuTime - a.cpuTime);
      if (!busiest || process.platform !== 'linux') return NaN;
      return (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${busiest.id}/status`, 'utf8'))?.[1]) * 1024) / 1e6;
    },
  };
}
