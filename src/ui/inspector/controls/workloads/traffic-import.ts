import { createContext } from 'react';

/** Opens Import for an app's traffic. The app provides it, because Import itself uses these controls. */
export const OpenTrafficImport = createContext<(app: string) => void>(() => {});
