import { EXAMPLES } from '../../../library';
import { COURSE } from '../../../library/course';
import type { BuiltIn } from '../../../library/short-link';
import { fixTimeOf } from '../../../scenario/lesson/fix-time';
import { timeSteps, withModelAnswers } from '../../../scenario/lesson/script';
import type { Scenario } from '../../../scenario/scenario';
import { loadBuiltIn } from '../../files/session/built-ins';
import { open, openExample, openLatest } from '../../files/session/open';
import { showToast } from '../../kit/overlays/toasts';
import { SHARED_AREA } from '../../state/storage';
import { usePlayground } from '../../state/store';
import { currentText } from '../../state/text';
import { openGallery } from './open-gallery';
import { readProgress } from './progress';

/** An unfinished lesson opens at the step where it was left, and an incident at the moment of the page. */
function resumed(scenario: Scenario): { scenario: Scenario; time: number } {
  const { lesson, challenge, timeline } = scenario;
  if (challenge?.onCall) return { scenario, time: fixTimeOf(scenario) };
  const steps = lesson ? timeSteps(lesson) : [];
  const { step, done } = readProgress(SHARED_AREA, 'lesson', lesson?.id);
  const time = steps[step]?.from;
  if (done || time === undefined) return { scenario, time: 0 };
  return { scenario: { ...scenario, timeline: withModelAnswers(timeline, steps.slice(0, step)) }, time };
}

const exists = ({ kind, id }: BuiltIn): boolean =>
  kind === 'example' ? EXAMPLES.some((example) => example.id === id) : COURSE[kind].includes(id);

export async function openBuiltIn(wanted: BuiltIn): Promise<void> {
  const { kind, id } = wanted;
  if (kind === 'example' && exists(wanted)) return openExample(id);
  const { opened } = usePlayground.getState();
  const scenario = kind === 'example' ? null : await loadBuiltIn(kind, id);
  // Something else was opened while this was loading.
  if (usePlayground.getState().opened !== opened) return undefined;
  if (scenario) return open(resumed(scenario));
  if (opened === 0) await openLatest();
  return exists(wanted)
    ? showToast({ message: currentText().lessons.gallery.notLoaded, lasting: true })
    : openGallery({ shelf: kind === 'example' ? kind : 'start', unknownId: id });
}
