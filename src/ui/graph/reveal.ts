import { createContext } from 'react';
import type { Place } from '../../worker/find-by-name';

/** Zooms in on a node until its pods can be seen. */
export const Reveal = createContext<(place: Place) => void>(() => {});
