import { writeScenario } from '../../scenario/write';
import { latestScenario } from '../store/commands';
import { usePlayground } from '../store/store';

/** Browsers fetch the URL some time after the click. */
const REVOKE_MS = 60_000;

export function downloadScenario(): void {
  const scenario = latestScenario(usePlayground.getState());
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([writeScenario(scenario)], { type: 'application/yaml' }));
  link.download = `${scenario.name.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 80) || 'scenario'}.yaml`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_MS);
}
