import { useEffect, useState, type ComponentType, type ReactNode } from 'react';
import { useFirstScreenShown } from '../state/first-screen';

const loaders: (() => Promise<void>)[] = [];

/**
 * A component whose code the first screen does not need. Unlike React's `lazy`, it appears at once if its code has
 * arrived: `lazy` suspends the first time in any case, and React then holds the content back for 300 ms.
 */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  meanwhile?: (props: Props) => ReactNode,
): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  const fetchCode = async (): Promise<void> => {
    Loaded = await load();
  };
  loaders.push(fetchCode);
  return function OnDemand(props: Props): ReactNode {
    const [state, setState] = useState<{ Component?: ComponentType<Props>; failure?: Error }>({ Component: Loaded });
    useEffect(() => {
      if (state.Component) return;
      fetchCode().then(
        () => setState({ Component: Loaded }),
        (failure: Error) => setState({ failure }),
      );
    }, [state.Component]);
    if (state.failure) throw state.failure;
    return state.Component ? <state.Component {...props} /> : meanwhile?.(props);
  };
}

/** A part of the first screen that appears a moment after the rest, so that its code does not delay that. */
export function deferred<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const Component = onDemand(load);
  return function Deferred(props: Props): ReactNode {
    return useFirstScreenShown() && <Component {...props} />;
  };
}

/** Preloads those components on the first user input, which comes well before the first click. */
export function loadAheadOfUse(): void {
  const heard = new AbortController();
  function loadAll(): void {
    heard.abort();
    // A failure is shown when the component is needed.
    void Promise.allSettled(loaders.map((load) => load()));
  }
  for (const type of ['pointermove', 'pointerdown', 'keydown'])
    addEventListener(type, loadAll, { signal: heard.signal });
}
