import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { saveWork, useSaveState } from '../session/autosave';
import { downloadScenario } from '../share/download';
import { resume } from '../store/commands';
import { usePlayground } from '../store/store';
import { useText } from '../text';

/** Whatever went wrong, the scenario can still be taken away as a file. */
export function Banner({
  message,
  detail,
  children,
}: {
  message: string;
  detail?: string;
  children: ReactNode;
}): ReactNode {
  const { top } = useText().shell;
  return (
    <div role="alert" className="flex flex-wrap items-center gap-2 border-b bg-danger-soft px-4 py-2">
      <TriangleAlert aria-hidden className="size-4 shrink-0 text-danger-ink" />
      <p className="line-clamp-4 min-w-48 flex-1 wrap-anywhere text-danger-ink">
        <strong className="font-semibold">{message}</strong> {detail}
      </p>
      {children}
      <Button onClick={downloadScenario}>{top.download}</Button>
    </div>
  );
}

export function Banners(): ReactNode {
  const { failure: text, saved } = useText().shell;
  const failure = usePlayground((state) => state.failure);
  const saveFailure = useSaveState((state) => state.failure);
  return (
    <>
      {failure !== null && (
        <Banner message={text.engine} detail={failure}>
          <Button variant="primary" onClick={() => resume(usePlayground.getState().time)}>
            {text.resume}
          </Button>
          <Button onClick={() => resume(0)}>{text.fromStart}</Button>
        </Banner>
      )}
      {saveFailure && (
        <Banner message={saved.notSaved} detail={saved.failures[saveFailure]}>
          <Button onClick={() => saveWork()}>{text.retry}</Button>
        </Banner>
      )}
    </>
  );
}
