import { join } from 'node:path';
import { visitBuiltSite } from '../../site/visit-built-site';
import { BROWSER_RUNS, type Figure } from './runs';

const LONGEST_WAIT_MS = 600_000;

function cellsOf({ what, value, most, unit, note }: Figure): string[] {
  return [what, `${most} ${unit}`, `${value.toFixed(value < 100 ? 1 : 0)} ${unit}`, value <= most ? 'yes' : 'NO', note];
}

/** Builds the site into `folder`, and measures these runs on it, each in a fresh profile. */
export async function measureInBrowser(
  names: string[],
  folder: string,
  printRow: (...cells: string[]) => void,
): Promise<void> {
  await visitBuiltSite(join(folder, 'site'), async (browser, url) => {
    console.log(`\nChromium ${browser.version()}\n`);
    const headings = ['Run', 'What', 'Target', 'Measured', 'Met', 'Note'];
    printRow(...headings);
    printRow(...headings.map(() => '---'));
    for (const [name, run] of Object.entries(BROWSER_RUNS)) {
      if (!names.includes(name)) continue;
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
      page.setDefaultTimeout(LONGEST_WAIT_MS);
      for (const figure of await run({ browser, page, url })) printRow(name, ...cellsOf(figure));
      await page.close();
    }
  });
}
