import type { CourseKind } from './course';

const FILES = import.meta.glob<string>('./{lessons,challenges}/*.yaml', { query: '?raw', import: 'default' });

export function loadCourseFile(kind: CourseKind, id: string): Promise<string> {
  return FILES[`./${kind}s/${id}.yaml`]?.() ?? Promise.reject(new Error(`The library has no ${kind} ${id}`));
}
