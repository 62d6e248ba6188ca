import { CASE_IDS, EXAMPLE_IDS, type ExampleId } from './ids';

export interface Example {
  id: ExampleId;
  /** A case is a situation in which autoscaling surprised its users. */
  group: 'example' | 'case';
  load(): Promise<string>;
}

export const FIRST_EXAMPLE_ID: ExampleId = 'one-app';

const FILES = import.meta.glob<string>('./{examples,cases}/*.yaml', { query: '?raw', import: 'default' });

function entry(id: ExampleId, group: Example['group']): Example {
  const load = (): Promise<string> => {
    const file = Object.entries(FILES).find(([path]) => path.startsWith(`./${group}s/${id}`));
    return file ? file[1]() : Promise.reject(new Error(`The library has no file for ${id}`));
  };
  return { id, group, load };
}

export const EXAMPLES: Example[] = [
  ...EXAMPLE_IDS.map((id) => entry(id, 'example')),
  ...CASE_IDS.map((id) => entry(id, 'case')),
];
