import type { Subject } from '../../engine/history/decision';

/**
 * Anything in the graph that can be selected or acted on. Users and the pod autoscalers are named after their app, a
 * call as `caller>callee`, and the CA, NAP and Pending not at all.
 */
export interface Target {
  kind:
    | Subject['kind']
    | 'users'
    | 'hpa'
    | 'vpa'
    | 'mpa'
    | 'call'
    | 'backend'
    | 'ca'
    | 'nap'
    | 'pending'
    | 'zone'
    | 'class';
  name: string;
}

export const callTarget = (from: string, to: string): Target => ({ kind: 'call', name: `${from}>${to}` });

export function endsOfCall({ name }: Target): { from: string; to: string } {
  const [from = '', to = ''] = name.split('>');
  return { from, to };
}

/** What the engine is asked to explain for a target. */
export function subjectOf(target: Target): Subject {
  const { kind, name } = target;
  switch (kind) {
    case 'users':
    case 'hpa':
    case 'vpa':
    case 'mpa':
      return { kind: 'workload', name };
    case 'call':
      return { kind: 'workload', name: endsOfCall(target).from };
    case 'ca':
    case 'nap':
    case 'pending':
    case 'zone':
    case 'class':
    case 'backend':
      return { kind: 'cluster', name: '' };
    default:
      return { kind, name };
  }
}

export const isSameTarget = (first: Target | null, second: Target | null): boolean =>
  first?.kind === second?.kind && first?.name === second?.name;

/** Marks the element that draws a target, for gestures, lessons and tests. */
export const targetAttributes = ({ kind, name }: Target): Record<string, string> => ({
  'data-target': kind,
  [`data-${kind}`]: name,
});

/** The innermost target that holds this element. */
export function targetOf(element: Element | null): Target | null {
  const marked = element?.closest('[data-target]');
  const kind = marked?.getAttribute('data-target') as Target['kind'] | undefined;
  return marked && kind ? { kind, name: marked.getAttribute(`data-${kind}`) ?? '' } : null;
}

export const elementOf = ({ kind, name }: Target): HTMLElement | null =>
  document.querySelector(`[data-target="${kind}"][data-${kind}="${CSS.escape(name)}"]`);
