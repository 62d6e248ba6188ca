import type { Manifest } from './kinds';
import type { HpaSpec, ScalingRules } from './objects/autoscalers';
import { textMatching } from './schema/fields';
import { broken, type Problem } from './schema/problem';
import { z } from './schema/zod';

// What depends on the version of Kubernetes. A version is compared by its minor number: 34 for 1.34.3.

/** The first minor version in which each feature gate is on by default. */
export const ON_BY_DEFAULT = { HPAConfigurableTolerance: 35, HPAScaleToZero: 37 } as const;

const VERSION = /^v?(1\.[1-9]\d(?:\.\d{1,3})?)(?:\.x|[-+][\w.+-]{1,40})?$/i;

/** `1.34.1` for `v1.34.1-gke.100`. */
export const plainVersion = (text: string | undefined): string | undefined => VERSION.exec(text?.trim() ?? '')?.[1];

export const minorOf = (version: string): number => Number(version.split('.')[1]);

/** YAML reads an unquoted 1.30 as the number 1.3. */
export const versionField: z.ZodType<string> = z.preprocess(
  (raw) => (typeof raw === 'number' && Number(raw.toFixed(2)) === raw && raw > 1 ? raw.toFixed(2) : raw),
  textMatching((text) => plainVersion(text) !== undefined, 'version').overwrite((text) => plainVersion(text) ?? text),
);

type HpaFields = Pick<HpaSpec, 'behavior'>;

export const setsTolerance = ({ behavior }: HpaFields): boolean =>
  (behavior?.scaleUp?.tolerance ?? behavior?.scaleDown?.tolerance) !== undefined;

const withoutTolerance = ({ tolerance: _dropped, ...rules }: ScalingRules): ScalingRules => rules;

/** The API server drops a field whose feature gate is off. */
export function hpaSpecIn<Spec extends HpaFields>(minor: number, spec: Spec): Spec {
  if (minor >= ON_BY_DEFAULT.HPAConfigurableTolerance || !setsTolerance(spec)) return spec;
  const directions = Object.entries(spec.behavior ?? {}).map(([name, rules]) => [name, withoutTolerance(rules)]);
  return { ...spec, behavior: Object.fromEntries(directions) };
}

/** Why the API server of that version refuses a manifest that the latest one accepts. */
export function problemsIn(minor: number, manifest: Manifest): Problem[] {
  const scalesToZero = manifest.kind === 'HorizontalPodAutoscaler' && manifest.spec.minReplicas === 0;
  if (!scalesToZero || minor >= ON_BY_DEFAULT.HPAScaleToZero) return [];
  return [{ ...broken('zeroNeedsVersion'), path: ['spec', 'minReplicas'] }];
}
