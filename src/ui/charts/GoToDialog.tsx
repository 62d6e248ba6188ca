import type { ReactNode } from 'react';
import { LIMITS } from '../../kube/schema/limits';
import { formatClock } from '../../text/format';
import { FormDialog } from '../kit/form/FormDialog';
import { textOf, valueAt } from '../kit/form/draft';
import { TextField } from '../kit/form/fields';
import { refusedAt, type SubmitResult } from '../kit/form/submit-result';
import { pause, seek } from '../state/commands';
import { useText } from '../state/text';
import { parseTypedTime } from './timeline/typed-time';

export function GoToDialog(): ReactNode {
  const { goTo } = useText().shell;
  function build(draft: unknown): SubmitResult {
    const typed = textOf(valueAt(draft, 'time'));
    const time = parseTypedTime(typed);
    if (time === null || time > LIMITS.seconds) return refusedAt(['time'], goTo.notATime(formatClock(LIMITS.seconds)));
    const afterwards = (): void => {
      pause();
      seek(time);
    };
    return { ok: true, changes: [], afterwards };
  }
  return (
    <FormDialog title={goTo.title} description={goTo.help} initial={{}} build={build} submitLabel={goTo.submit}>
      <TextField at="time" text={goTo.time} />
    </FormDialog>
  );
}
