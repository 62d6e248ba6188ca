import { useEffect, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Change } from '../../scenario/actions';
import { MENU_CATALOGS } from '../../text/menu-catalog';
import type { Effect } from '../../worker/effects';
import { actOn } from '../kit/overlays/announce-actions';
import { askEngine } from '../state/engine';
import { useShownControls } from '../state/guide';
import { usePaced } from '../state/hooks/use-paced';
import type { Target } from '../state/targets';
import { useFullText } from '../state/full-text';
import { useLanguage } from '../state/text';
import type { Context, Entry } from './table/entry';
import { stateEffect, type StatedEffect } from './table/stated-effect';

const PACE_MS = 200;

/** Null until the first frame. */
export function useTableContext(): Context | null {
  const { view, config } = usePaced(
    useShallow((state) => ({ view: state.view, config: state.config })),
    PACE_MS,
  );
  const [shows, t, words] = [useShownControls(), useFullText(), MENU_CATALOGS[useLanguage()]];
  return view && config && { view, config, shows, t, words };
}

const keyOf = ({ changes }: Entry): string => JSON.stringify(changes?.at(-1) ?? null);

/** The entries' effects, kept up to date while time runs. `isReady` once the worker has first answered. */
export function useEffects(
  entries: Entry[],
  { view, words }: Context,
): { isReady: boolean; effectOf: (entry: Entry) => StatedEffect } {
  const [answers, setAnswers] = useState<Map<string, Effect | null> | null>(null);
  const question = `[${entries
    .filter(({ changes }) => changes)
    .map(keyOf)
    .join()}]`;
  useEffect(() => {
    const changes = JSON.parse(question) as Change[];
    void askEngine((engine) => engine.effects(changes)).then((effects) =>
      setAnswers(new Map(changes.map((change, index) => [JSON.stringify(change), effects?.[index] ?? null]))),
    );
  }, [question, view]);
  return {
    isReady: answers !== null,
    effectOf: (entry) => stateEffect(entry, answers?.get(keyOf(entry)) ?? null, words),
  };
}

export function choose({ changes, done, open }: Entry, target: Target | undefined): void {
  if (changes) actOn(target, changes, done);
  else open?.();
}
