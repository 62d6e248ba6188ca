import { Lock } from 'lucide-react';
import { useDeferredValue, useEffect, useMemo, useState, type ClipboardEvent, type ReactNode } from 'react';
import { EXAMPLES } from '../../../library';
import { isUsageQuestion } from '../../../scenario/cluster-import/usage-choices';
import type { ImportNote, ReadResult } from '../../../scenario/read';
import type { Scenario } from '../../../scenario/scenario';
import { startingHere } from '../../inspector/controls/cluster/start';
import { Button } from '../../kit/Button';
import { Dialog, DialogBody, DialogFooter } from '../../kit/Dialog';
import { FieldError } from '../../kit/inputs';
import { closeDialog } from '../../kit/overlays/dialogs';
import { showClusterFlow } from '../../state/cluster-flow';
import { pause, play } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import { useSaveState } from '../session/autosave';
import { TrafficCard } from '../traffic/TrafficCard';
import { CallsCard } from './CallsCard';
import { FilePicker } from './FilePicker';
import { ImportReport } from './ImportReport';
import { ImportSources } from './ImportSources';
import { UsageCard } from './UsageCard';
import { addPaste, isWholeInput } from './add-paste';
import { chooseForTraffic, removeImportFiles, setImportFinished, setImportText, useImportInput } from './import-input';
import { mentionsWorkload } from './mentions-workload';
import { choicesFor, type ReadRequest } from './read-input';
import { runImport, type Destination } from './run-import';
import { useReading } from './use-reading';

function DestinationChoice({
  value,
  onChange,
}: {
  value: Destination;
  onChange: (to: Destination) => void;
}): ReactNode {
  const { import: text } = useFullText().shell;
  return (
    <div role="radiogroup" aria-label={text.destination} className="mr-auto flex flex-wrap gap-x-4">
      {(['running', 'new'] as const).map((destination) => (
        <label key={destination} className="flex h-8 items-center gap-1.5">
          <input
            type="radio"
            name="destination"
            className="size-4 accent-accent"
            checked={value === destination}
            onChange={() => onChange(destination)}
          />
          {text.destinations[destination]}
        </label>
      ))}
    </div>
  );
}

function runningScenario(): Scenario {
  const { scenario, config, view } = usePlayground.getState();
  return config && view ? startingHere(scenario, config, view) : scenario;
}

/** A traffic file's question is asked on its card. */
function notesBesideCards({ notes, traffic }: ReadResult): ImportNote[] {
  const asked = new Set(traffic.map((reading) => reading.notes.find(({ severity }) => severity === 'refused')));
  return notes.filter((note) => !asked.has(note) && !isUsageQuestion(note));
}

function showsUntouchedExample(): boolean {
  const { name } = usePlayground.getState().scenario;
  return !useSaveState.getState().entry && EXAMPLES.some(({ id }) => id === name);
}

/** Pauses the run, because the report and imported traffic both refer to the current time. */
function holdRun(): () => void {
  const { playing, opened } = usePlayground.getState();
  if (playing) pause();
  return () => {
    if (playing && usePlayground.getState().opened === opened) play();
  };
}

/** A whole manifest or table is appended to the box, wherever the caret is. It still replaces a selection. */
function pasteIntoBox(event: ClipboardEvent<HTMLTextAreaElement>): void {
  const { value, selectionStart, selectionEnd } = event.currentTarget;
  const pasted = event.clipboardData.getData('text/plain');
  if (!value.trim() || selectionStart !== selectionEnd || !isWholeInput(pasted)) return;
  event.preventDefault();
  addPaste(pasted);
}

export function ImportDialog({ app }: { app?: string }): ReactNode {
  const { shell, controls, data } = useFullText();
  const { import: text } = shell;
  const input = useImportInput();
  const [chosenDestination, setDestination] = useState<Destination>();
  const [isExample] = useState(showsUntouchedExample);
  useEffect(holdRun, []);
  useEffect(() => setImportFinished(false), []);
  const [running] = useState(runningScenario);
  const settled = useDeferredValue(input);
  const files = useMemo(
    () => (settled.text.trim() ? [{ name: text.pasted, text: settled.text }, ...settled.files] : settled.files),
    [settled.text, settled.files, text.pasted],
  );
  // Workloads imported into an example replace it by default, so that the example's load is not mixed in.
  const prefersNew = useMemo(() => isExample && mentionsWorkload(files), [isExample, files]);
  const destination = chosenDestination ?? (prefersNew ? 'new' : 'running');
  const request = useMemo(
    (): ReadRequest => ({
      files,
      current: destination === 'running' ? running : undefined,
      choices: settled.choices,
      usageChoices: settled.usageChoices,
      app,
    }),
    [files, settled.choices, settled.usageChoices, destination, running, app],
  );
  const { result, state } = useReading(request);
  const unread = new Set(result?.unread);
  const isUnread = ({ name }: { name: string }): boolean => unread.has(name);
  const question = result?.notes.some(isUsageQuestion) ? data.usage : result?.traffic.length ? data.traffic : null;
  const obstacle = unread.size > 0 ? text.unread(unread.size) : (question?.needsAnswer ?? text.nothing);
  const outlook = result && (result.scenario ? result.hasScenarioDocument && text.opensScenario : obstacle);
  const hasDestinations = destination === 'new' || Boolean(result?.scenario?.manifests.length);
  const finish = (close: () => void): void => {
    setImportFinished(true);
    close();
  };
  const isReady = Boolean(result?.scenario) && settled === input && state === 'done';
  const measure = (): void => {
    finish(() => (result ? runImport(result, destination) : closeDialog()));
    showClusterFlow(true);
  };
  const isBoxSmall = Boolean(result?.traffic.length) || (input.files.length > 0 && !input.text);
  const heading = app ? data.traffic.forApp(app) : text;
  return (
    <Dialog wide holdsInput title={heading.title} description={heading.help} onClose={closeDialog}>
      <DialogBody>
        <textarea
          aria-label={text.box}
          placeholder={app ? data.traffic.placeholder : text.placeholder}
          spellCheck={false}
          wrap="off"
          className={`${isBoxSmall ? 'h-16' : 'h-36'} shrink-0 rounded-xl border border-line-strong bg-canvas p-3 font-mono text-xs`}
          value={input.text}
          onChange={({ target }) => setImportText(target.value)}
          onPaste={pasteIntoBox}
        />
        <FilePicker files={input.files} tables={result?.traffic.map(({ file }) => file) ?? []} />
        {input.problems.map((problem, index) => (
          <FieldError key={index} error={problem} />
        ))}
        <p className="flex gap-1.5 text-xs text-muted">
          <Lock aria-hidden className="mt-px size-3.5 shrink-0" />
          {text.privacy}
        </p>
        {!result && !app && <ImportSources />}
        {!app && (!result || isReady) && (
          <div className="flex flex-wrap items-center justify-between gap-2 rounded-xl bg-sunken px-3 py-2">
            <p className="min-w-48 flex-1">{data.importing.measureHelp}</p>
            <Button onClick={measure}>{result ? data.importing.importAndMeasure : data.importing.measure}</Button>
          </div>
        )}
        {result?.usage && (
          <UsageCard
            reading={result.usage}
            notes={result.notes}
            choices={input.usageChoices}
            onChange={(usageChoices) => useImportInput.setState({ usageChoices })}
          />
        )}
        {result?.calls && (
          <CallsCard
            proposals={result.calls}
            choices={input.usageChoices}
            onChange={(usageChoices) => useImportInput.setState({ usageChoices })}
          />
        )}
        {result?.traffic.map((reading) => (
          <TrafficCard
            key={reading.file}
            reading={reading}
            choices={choicesFor(reading.file, { choices: input.choices, app })}
            onChange={(chosen) => chooseForTraffic(reading.file, chosen)}
          />
        ))}
        {result && <ImportReport notes={notesBesideCards(result)} />}
      </DialogBody>
      <DialogFooter>
        <p role="status" className="w-full text-muted empty:hidden">
          {state === 'done' ? outlook : data.importing[state]}
        </p>
        {input.files.some(isUnread) && (
          <Button onClick={() => removeImportFiles(isUnread)}>{text.leaveOut(unread.size)}</Button>
        )}
        {hasDestinations && unread.size === 0 && !result?.hasScenarioDocument && (
          <DestinationChoice value={destination} onChange={setDestination} />
        )}
        <div className="flex gap-2">
          <Button onClick={() => finish(closeDialog)}>{controls.form.cancel}</Button>
          <Button
            variant="primary"
            disabled={!isReady}
            onClick={() => result && finish(() => runImport(result, destination))}
          >
            {text.submit}
          </Button>
        </div>
      </DialogFooter>
    </Dialog>
  );
}
