import { z } from '../../../kube/schema/zod';
import type { Lesson } from '../../../scenario/lesson/lesson';
import { decodeLink, encodeLink, type SharedRun } from '../../../scenario/link';
import { readRecord, SHARED_AREA, writeRecord } from '../../state/storage';
import { progressIdOf } from '../gallery/progress';

// The latest detour outlasts a reload. It is stored apart from progress, which a large one must not crowd out.

const DETOUR_KEY = 'scalescope.detour';

export const storeDetour = (lesson: Lesson, detour: SharedRun): void =>
  void writeRecord(SHARED_AREA, DETOUR_KEY, { lesson: progressIdOf(lesson), link: encodeLink(detour) });

export function storedDetour(lesson: Lesson): SharedRun | null {
  const schema = z.object({ lesson: z.literal(progressIdOf(lesson)), link: z.string() });
  const reading = readRecord(SHARED_AREA, DETOUR_KEY, schema);
  const run = reading.ok && decodeLink(reading.record.link);
  return run && run.ok ? run : null;
}
