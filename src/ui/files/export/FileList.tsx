import { toBlob } from 'html-to-image';
import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { seriesToCsv } from '../../../scenario/export/series-csv';
import { Button } from '../../kit/Button';
import { download, downloadScenario } from '../../kit/download';
import { FieldError } from '../../kit/inputs';
import { askEngine } from '../../state/engine';
import { logError } from '../../state/errors';
import { useFullText } from '../../state/full-text';

const FILES = ['scenario', 'series', 'graph', 'charts'] as const;
type FileId = (typeof FILES)[number];

const findPanel = (id: FileId): HTMLElement | null => document.querySelector(`[data-panel="${id}"]`);

async function seriesFile(): Promise<Blob | null> {
  const series = await askEngine((engine) => engine.series());
  return series ? new Blob([seriesToCsv(series)], { type: 'text/csv' }) : null;
}

function imageOf(panel: HTMLElement): Promise<Blob | null> {
  const isContent = (node: Node): boolean =>
    !(node instanceof Element && node.matches('[data-toasts], .react-flow__controls'));
  const { backgroundColor } = getComputedStyle(panel.matches('.bg-canvas') ? panel : document.body);
  return toBlob(panel, { pixelRatio: 2, backgroundColor, filter: isContent });
}

/** False if the file could not be made. */
async function save(id: FileId): Promise<boolean> {
  if (id === 'scenario') {
    downloadScenario();
    return true;
  }
  const panel = findPanel(id);
  const blob = await (panel ? imageOf(panel) : seriesFile()).catch(logError);
  if (blob) download(blob, `-${id}.${panel ? 'png' : 'csv'}`);
  return blob !== null;
}

function FileRow({ id }: { id: FileId }): ReactNode {
  const { exporting: text } = useFullText().data;
  const [state, setState] = useState<'idle' | 'busy' | 'failed'>('idle');
  const isHidden = (id === 'graph' || id === 'charts') && !findPanel(id);
  async function run(): Promise<void> {
    if (state === 'busy') return;
    setState('busy');
    setState((await save(id)) ? 'idle' : 'failed');
  }
  return (
    <li className="flex items-center gap-3 py-2.5">
      <div className="min-w-0 flex-1">
        <h3 className="font-semibold">{text.files[id].label}</h3>
        <p className="text-xs text-muted">{isHidden ? text.notShown : text.files[id].help}</p>
        <FieldError error={state === 'failed' ? text.failed : undefined} />
      </div>
      <Button
        icon={Download}
        aria-label={text.downloadNamed(text.files[id].label)}
        aria-busy={state === 'busy'}
        className="aria-busy:animate-pulse"
        disabled={isHidden}
        onClick={() => void run()}
      >
        {text.download}
      </Button>
    </li>
  );
}

export const FileList = (): ReactNode => (
  <ul className="-mt-2 divide-y">
    {FILES.map((id) => (
      <FileRow key={id} id={id} />
    ))}
  </ul>
);
