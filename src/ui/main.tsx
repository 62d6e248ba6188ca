import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './styles.css';
import { listenForImports } from './import/paste-and-drop';
import { App } from './layout/App';
import { saveForOffline } from './offline/offline';
import { loadAheadOfUse } from './on-demand';
import { announceActions } from './overlays/announce-actions';
import { IS_EMBEDDED } from './present/modes';
import { followStage } from './present/stage';
import { startAutosave } from './session/autosave';
import { openFirstScenario } from './session/open';
import { showInFirstLanguage } from './text';
import { listenForShortcuts } from './topbar/shortcuts';
import { offerTour } from './tour/tour';

function start(): void {
  announceActions();
  startAutosave();
  if (!IS_EMBEDDED) {
    listenForImports();
    saveForOffline();
  }
  listenForShortcuts();
  loadAheadOfUse();
  followStage();
  offerTour();
  openFirstScenario();

  const root = document.getElementById('root');
  if (root) {
    createRoot(root).render(
      <StrictMode>
        <App />
      </StrictMode>,
    );
  }
}

// Nothing is worded before its catalog is there. A top-level await would hang, as that chunk imports this one.
void showInFirstLanguage().then(start);
