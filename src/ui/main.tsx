import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './styles.css';
import { listenForImports } from './import/paste-and-drop';
import { App } from './layout/App';
import { announceActions } from './overlays/announce-actions';
import { startAutosave } from './session/autosave';
import { openFirstScenario } from './session/open';
import { listenForShortcuts } from './topbar/shortcuts';

announceActions();
startAutosave();
listenForImports();
listenForShortcuts();
openFirstScenario();

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
