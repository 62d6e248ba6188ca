import { FolderOpen, X } from 'lucide-react';
import { useRef, useState, type DragEvent, type ReactNode } from 'react';
import { LIMITS } from '../../../kube/schema/limits';
import { decodeText } from '../../../scenario/import/decode-text';
import type { Metric } from '../../../scenario/measured/metrics';
import { isRefused, type FileReading } from '../../../scenario/measured/read-measurements';
import { describeMeasurementProblem, fileWarnings } from '../../../text/explain/fit';
import { describeNote } from '../../../text/explain/input';
import { ReadingOptions } from '../../files/traffic/ReadingOptions';
import { Button } from '../../kit/Button';
import { FieldError } from '../../kit/inputs';
import { useFullText } from '../../state/full-text';
import { setFile, useFlow } from './flow-store';
import { useFitText } from './text';

function Findings({ reading }: { reading: FileReading }): ReactNode {
  const [catalog, t] = [useFullText(), useFitText()];
  const { file, apps, notes, problem } = reading;
  const notesThat = (areRefusals: boolean): string[] =>
    notes.filter(({ severity }) => (severity === 'refused') === areRefusals).map((note) => describeNote(note, catalog));
  const place = [file, problem?.line].filter(Boolean).join(':');
  const errors = [...notesThat(true), ...(problem ? [`${place}: ${describeMeasurementProblem(problem, t)}`] : [])];
  return (
    <div className="flex flex-col gap-1 text-xs wrap-anywhere">
      {!isRefused(reading) && <p>{t.files.found(apps)}</p>}
      {errors.map((error) => (
        <FieldError key={error} error={error} />
      ))}
      {[...fileWarnings(reading, t), ...notesThat(false)].map((text) => (
        <p key={text} className="text-muted">
          {text}
        </p>
      ))}
    </div>
  );
}

export function FileSlot({ metric, reading }: { metric: Metric; reading?: FileReading }): ReactNode {
  const [{ shell, controls }, t] = [useFullText(), useFitText()];
  const file = useFlow(({ files }) => files.find((each) => each.metric === metric));
  const input = useRef<HTMLInputElement>(null);
  const [error, setError] = useState<string>();

  async function take(picked: File | undefined): Promise<void> {
    if (!picked) return;
    const { name } = picked;
    if (picked.size > LIMITS.fileBytes) return setError(shell.import.tooLarge(name, LIMITS.fileBytes / 1e6));
    const bytes = await picked.arrayBuffer().catch(() => null);
    setError(bytes ? undefined : shell.import.unreadable(name));
    if (bytes) setFile(metric, { metric, name, text: decodeText(new Uint8Array(bytes)), choices: {} });
  }
  function drop(event: DragEvent): void {
    event.preventDefault();
    // Elsewhere on the page, a dropped file is imported.
    event.stopPropagation();
    void take(event.dataTransfer.files[0]);
  }

  return (
    <div role="group" aria-label={t.metrics[metric]} className="flex flex-col gap-1.5 border-t pt-2" onDrop={drop}>
      <div className="flex items-center gap-2">
        <p className="mr-auto">
          <b className="font-medium">{t.metrics[metric]}</b>{' '}
          <span className="text-xs text-muted">{t.files.units[metric]}</span>
        </p>
        <Button icon={FolderOpen} onClick={() => input.current?.click()}>
          <span className="max-w-32 truncate sm:max-w-56">{file?.name ?? t.files.choose}</span>
        </Button>
        {file && (
          <Button
            variant="ghost"
            icon={X}
            aria-label={controls.form.removeNamed(file.name)}
            onClick={() => setFile(metric, null)}
          />
        )}
        <input
          ref={input}
          hidden
          type="file"
          aria-label={t.files.chooseFor(t.metrics[metric])}
          onChange={({ target }) => {
            void take(target.files?.[0]);
            // Reset, so that picking the same file again fires a change event.
            target.value = '';
          }}
        />
      </div>
      {error && <FieldError error={error} />}
      {reading && <Findings reading={reading} />}
      {file && (
        <ReadingOptions
          key={file.name}
          reading={{ notes: reading?.notes ?? [], zones: [] }}
          choices={file.choices}
          hasPeriod={metric === 'load'}
          onChange={(choices) => setFile(metric, { ...file, choices })}
        />
      )}
    </div>
  );
}
