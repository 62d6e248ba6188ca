import { ArrowRight, Database, Snail, Trash2 } from 'lucide-react';
import { toSeconds } from '../../../kube/duration';
import type { Change } from '../../../scenario/actions';
import type { AppSpec } from '../../../scenario/app-spec';
import { walkCalls } from '../../../scenario/call-rules';
import { formatLatency } from '../../../text/format';
import { backendRemoval, callersOf } from '../../inspector/controls/backend-changes';
import { freeName } from '../../inspector/controls/vocabulary';
import { endsOfCall } from '../../state/targets';
import { entry, present, type Context, type Entry, type Section } from './entry';

const SLOWDOWN = 10;
/** What a backend that answers at once is slowed to. */
const LEAST_SLOW_MS = 100;
const NEW_BACKEND = { maxRps: 1000, latency: '5ms' };

const withCalls = (name: string, calls: NonNullable<AppSpec['calls']>): Change[] => [
  { app: { name, calls: calls.length > 0 ? calls : null } },
];

export function call(from: string, to: string, { config, shows, t, words }: Context): Entry | undefined {
  if (from === to || !shows()) return undefined;
  const { calls = [] } = config.apps[from] ?? {};
  const named = { id: to, label: to, icon: Object.hasOwn(config.backends, to) ? Database : ArrowRight };
  if (calls.some((each) => each.to === to)) return { ...named, refusal: words.effects.alreadySo };
  const added = [...calls, { to }];
  const { cycle } = walkCalls(new Map(Object.entries(config.apps)).set(from, { calls: added }), [from]);
  if (cycle) return { ...named, refusal: words.effects.cycle(cycle) };
  return {
    ...named,
    says: words.effects.calls(from, to),
    changes: withCalls(from, added),
    done: t.common.asSentence(words.call(from, to)),
  };
}

export function callees(app: string, context: Context): Entry | false {
  const { config, shows } = context;
  const names = [...Object.keys(config.apps), ...Object.keys(config.backends)];
  const entries = (): Entry[] => present(names.map((to) => call(app, to, context)));
  return shows() && names.length > 1 && entry(context, 'call', ArrowRight, { entries });
}

export function callSections(name: string, context: Context): Section[] {
  const { from, to } = endsOfCall({ kind: 'call', name });
  const { calls = [] } = context.config.apps[from] ?? {};
  const others = calls.filter((each) => each.to !== to);
  const says = context.words.effects.endsCall(from, to);
  const removal = { says, done: context.t.common.asSentence(says), changes: withCalls(from, others) };
  return [[context.shows() && others.length < calls.length && entry(context, 'removeCall', Trash2, removal)]];
}

export function backendSections(name: string, context: Context): Section[] {
  const { config, shows, words } = context;
  if (!Object.hasOwn(config.backends, name) || !shows()) return [];
  const before = 1000 * toSeconds(config.backends[name]?.latency ?? 0);
  const after = Math.round(SLOWDOWN * before) || LEAST_SLOW_MS;
  const slow = entry(context, 'slow', Snail, {
    says: words.effects.slow(formatLatency(before), formatLatency(after)),
    chip: 'fault',
    changes: [{ backend: { name, latency: `${after}ms` } }],
  });
  const callers = callersOf(name, config.apps);
  const removal = entry(context, 'remove', Trash2, {
    says: callers.map((from) => words.effects.endsCall(from, name)).join(', ') || undefined,
    done: context.t.world.actions.delete(context.t.world.actions.backendKind, name),
    changes: backendRemoval(name, config.apps),
  });
  return [[slow], [removal]];
}

export function addBackend(context: Context): Entry | false {
  const { config, shows, words } = context;
  const name = freeName('db', [...Object.keys(config.apps), ...Object.keys(config.backends)]);
  return (
    shows() &&
    entry(context, 'addBackend', Database, {
      says: words.effects.addBackend(name, NEW_BACKEND.maxRps),
      changes: [{ backend: { name, ...NEW_BACKEND } }],
    })
  );
}
