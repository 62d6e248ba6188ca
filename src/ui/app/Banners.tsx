import type { ReactNode } from 'react';
import { saveWork, useSaveState } from '../files/session/autosave';
import { Banner } from '../kit/Banner';
import { Button } from '../kit/Button';
import { resume } from '../state/commands';
import { usePlayground } from '../state/store';
import { useText } from '../state/text';

export function Banners(): ReactNode {
  const { failure: text, saved } = useText().shell;
  const failure = usePlayground((state) => state.failure);
  const saveFailure = useSaveState((state) => state.failure);
  return (
    <>
      {failure !== null && (
        <Banner message={text.engine} detail={failure.message} error={failure}>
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
