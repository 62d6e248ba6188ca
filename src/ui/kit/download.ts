import { latestScenario } from '../state/commands';
import { usePlayground } from '../state/store';
import { currentText } from '../state/text';
import { showToast } from './overlays/toasts';

/** Browsers fetch the URL some time after the click. */
const REVOKE_MS = 60_000;

export function saveFile(content: Blob, file: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content);
  link.download = file;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_MS);
}

/** Saves a file that is named after the scenario, followed by `ending`. */
export function download(content: Blob, ending: string, name = usePlayground.getState().scenario.name): void {
  saveFile(content, `${name.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 80) || 'scenario'}${ending}`);
}

export function downloadScenario(): void {
  const scenario = latestScenario(usePlayground.getState());
  import('../../scenario/write').then(
    ({ writeScenario }) => download(new Blob([writeScenario(scenario)], { type: 'application/yaml' }), '.yaml'),
    () => showToast({ message: currentText().analysis.notLoaded, lasting: true }),
  );
}
