import type { LucideIcon } from 'lucide-react';
import type { ClusterView, ConfigView } from '../../../engine/views/views';
import type { Change } from '../../../scenario/actions';
import type { Control } from '../../../scenario/lesson/lesson';
import type { Catalog } from '../../../text/catalog';
import type { MenuCatalog } from '../../../text/menu-catalog';
import type { ChipId } from '../gesture-store';

/** One thing that can be done to a target. It has `changes`, `open` or `entries`, unless it is refused. */
export interface Entry {
  /** Unique in its list. The palette also searches it, so that English words work in every language. */
  id: string;
  label: string;
  icon?: LucideIcon;
  /** The part of its effect that the page knows. The worker counts the rest, for the last of the changes. */
  says?: string;
  /** Why it cannot be done. */
  refusal?: string;
  /** Dropping this chip on the target chooses the entry. */
  chip?: ChipId;
  changes?: Change[];
  /** The toast's sentence, where the changes' own would be obscure. */
  done?: string;
  /** Opens a form. */
  open?: () => void;
  /** A list of its own, built only when needed. */
  entries?: () => Entry[];
}

/** The moment that entries are made for. */
export interface Context {
  config: ConfigView;
  view: ClusterView;
  shows: (...controls: Control[]) => boolean;
  t: Catalog;
  words: MenuCatalog;
}

/** Its pools and nodes are GKE's to configure. */
export const isAutopilot = ({ config }: Context): boolean => config.settings.mode === 'autopilot';

/** Entries that belong together. A falsy one does not apply. */
export type Section = (Entry | false | undefined)[];

export const present = (section: Section): Entry[] => section.filter((entry) => entry !== false && entry !== undefined);

type Plain = Omit<Entry, 'id' | 'label' | 'icon'>;

/** An entry whose label is the catalog's for its id. */
export const entry = (
  { words }: Context,
  id: keyof MenuCatalog['labels'],
  icon: LucideIcon | undefined,
  rest: Plain,
): Entry => ({ id, label: words.labels[id], icon, ...rest });

/** An entry that leads to these, unless none of them applies. */
export function group(
  context: Context,
  id: keyof MenuCatalog['labels'],
  icon: LucideIcon,
  section: Section,
): Entry | false {
  const entries = present(section);
  return entries.length > 0 && entry(context, id, icon, { entries: () => entries });
}
