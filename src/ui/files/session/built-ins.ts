import { COURSE, type CourseKind } from '../../../library/course';
import { loadCourseFile } from '../../../library/course-files';
import { readScenario } from '../../../scenario/read';
import type { Scenario } from '../../../scenario/scenario';
import { logError } from '../../state/errors';

const loaded = new Map<string, Scenario>();

/** Null if the id is unknown or the file cannot be fetched. */
export async function loadBuiltIn(kind: CourseKind, id: string | undefined): Promise<Scenario | null> {
  if (id === undefined || !COURSE[kind].includes(id)) return null;
  const key = `${kind}/${id}`;
  if (!loaded.has(key)) {
    const text = await loadCourseFile(kind, id).catch(logError);
    const scenario = text === null ? null : readScenario([{ name: key, text }]).scenario;
    if (scenario) loaded.set(key, scenario);
  }
  return loaded.get(key) ?? null;
}
