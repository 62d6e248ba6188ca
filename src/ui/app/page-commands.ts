import {
  Archive,
  BookA,
  Download,
  FileOutput,
  FilePlus2,
  GitCompareArrows,
  GraduationCap,
  Import,
  Keyboard,
  Languages,
  Maximize,
  PanelBottom,
  PanelRight,
  Play,
  Presentation,
  QrCode,
  Rabbit,
  Redo2,
  RotateCcw,
  Share2,
  SkipForward,
  Turtle,
  Undo2,
  X,
  type LucideIcon,
} from 'lucide-react';
import type { CoreCatalog } from '../../text/english-core';
import { loadAnalysis } from '../analysis/load-analysis';
import { shiftSpeed } from '../charts/speeds';
import { openExport } from '../files/export/open';
import { openImport } from '../files/import/open-import';
import { openEmptyCluster } from '../files/session/open';
import { share } from '../files/share/share';
import { showQrCode } from '../files/share/show-qr';
import { downloadScenario } from '../kit/download';
import { openGallery } from '../learn/gallery/open-gallery';
import { nextDecision, redo, restart, select, togglePlaying, undo } from '../state/commands';
import { toggleFullScreen, togglePresenting } from '../state/modes';
import { togglePanel } from '../state/panels';
import { showGlossary, showSavedWork, showShortcuts } from './dialogs';
import { switchLanguage } from './topbar/language';

export type CommandId = keyof CoreCatalog['shell']['commands'];

interface PageCommand {
  icon: LucideIcon;
  /** `Ctrl` also matches Command. */
  keys?: string[];
  run: () => void;
}

/** What the page itself can do. The top bar, the keyboard and the palette all read this. */
export const PAGE_COMMANDS: Record<CommandId, PageCommand> = {
  play: { icon: Play, keys: ['Space', 'K'], run: togglePlaying },
  next: { icon: SkipForward, keys: ['N'], run: nextDecision },
  slower: { icon: Turtle, keys: ['['], run: () => shiftSpeed(-1) },
  faster: { icon: Rabbit, keys: [']'], run: () => shiftSpeed(1) },
  restart: { icon: RotateCcw, keys: ['R'], run: restart },
  undo: { icon: Undo2, keys: ['Ctrl+Z'], run: undo },
  redo: { icon: Redo2, keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], run: redo },
  deselect: { icon: X, keys: ['Esc'], run: () => select(null) },
  side: { icon: PanelRight, keys: ['C'], run: () => togglePanel('side') },
  charts: { icon: PanelBottom, keys: ['T'], run: () => togglePanel('charts') },
  lessons: { icon: GraduationCap, run: () => openGallery() },
  import: { icon: Import, keys: ['I'], run: openImport },
  export: { icon: FileOutput, run: () => openExport() },
  compare: { icon: GitCompareArrows, run: () => void loadAnalysis() },
  share: { icon: Share2, keys: ['S'], run: share },
  newCluster: { icon: FilePlus2, run: openEmptyCluster },
  saved: { icon: Archive, run: showSavedWork },
  download: { icon: Download, run: downloadScenario },
  language: { icon: Languages, run: switchLanguage },
  present: { icon: Presentation, keys: ['P'], run: togglePresenting },
  fullScreen: { icon: Maximize, keys: ['F'], run: toggleFullScreen },
  qr: { icon: QrCode, keys: ['Q'], run: showQrCode },
  glossary: { icon: BookA, run: showGlossary },
  help: { icon: Keyboard, keys: ['?'], run: showShortcuts },
};

export const COMMAND_IDS = Object.keys(PAGE_COMMANDS) as CommandId[];
