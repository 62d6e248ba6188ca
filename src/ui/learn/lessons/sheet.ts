import { createContext, type ReactNode } from 'react';

/** On a phone a lesson shares the sheet: the view that replaces its text, if any, and the buttons that choose one. */
export const Sheet = createContext<{ content: ReactNode; buttons: ReactNode } | null>(null);
