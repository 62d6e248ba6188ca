import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './styles.css';
import { App } from './app/App';
import { saveForOffline } from './app/offline/offline';
import { openFirstScenario } from './app/open-link';
import { listenForImports } from './app/paste-and-drop';
import { listenForShortcuts } from './app/keyboard/shortcuts';
import { openTrafficImport } from './files/import/open-import';
import { startAutosave } from './files/session/autosave';
import { OpenTrafficImport } from './inspector/controls/workloads/traffic-import';
import { loadAheadOfUse } from './kit/on-demand';
import { followStage } from './learn/present/stage';
import { logError } from './state/errors';
import { afterFirstScreen, watchFirstScreen } from './state/first-screen';
import { IS_EMBEDDED } from './state/modes';
import { showInFirstLanguage } from './state/text';

function start(): void {
  watchFirstScreen();
  afterFirstScreen(() => void import('./kit/overlays/announce').then(({ announce }) => announce(), logError));
  startAutosave();
  if (!IS_EMBEDDED) {
    listenForImports();
    saveForOffline();
  }
  listenForShortcuts();
  loadAheadOfUse();
  followStage();
  openFirstScenario();

  const root = document.getElementById('root');
  if (root) {
    createRoot(root).render(
      <StrictMode>
        <OpenTrafficImport value={openTrafficImport}>
          <App />
        </OpenTrafficImport>
      </StrictMode>,
    );
  }
}

// Render only once the catalog has loaded. A top-level await would hang, as that chunk imports this one.
void showInFirstLanguage().then(start);
