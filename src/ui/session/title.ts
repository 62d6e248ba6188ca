import type { Scenario } from '../../scenario/scenario';
import type { Catalog } from '../../text/catalog';

export function libraryText(id: string, t: Catalog): { title: string; summary: string } | undefined {
  return Object.entries(t.library).find(([key]) => key === id)?.[1];
}

/** An example is named by its id, and shown by its title. */
export const titleOf = ({ name }: Scenario, t: Catalog): string => libraryText(name, t)?.title ?? name;
