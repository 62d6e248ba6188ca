import { isScalerOf, scalerPatch } from '../../../analysis/tune/scaler';
import { qualifiedName } from '../../../kube/manifests';
import { act } from '../../state/commands';
import { usePlayground } from '../../state/store';
import type { HpaFacts } from '../apps/app-facts';

const SUFFIXES = { percent: '%', millicores: 'm', bytes: 'Mi', plain: '' };

/** Sets the target of the metric that the gauge shows. */
export function setTarget(app: string, { metric, reading }: HpaFacts, value: number): void {
  const scaler = usePlayground.getState().config?.manifests.find((manifest) => isScalerOf(manifest, app));
  if (!scaler) return;
  // KEDA writes a percentage as a bare number.
  const suffix = scaler.kind === 'ScaledObject' && reading.unit === 'percent' ? '' : SUFFIXES[reading.unit];
  const spec = scalerPatch(scaler, { target: `${Number(value.toFixed(3))}${suffix}` }, metric);
  // The round trip drops the fields that stay as they are.
  const patch = JSON.parse(JSON.stringify({ spec }));
  act([{ patch: { kind: scaler.kind, name: qualifiedName(scaler.metadata), patch } }]);
}
