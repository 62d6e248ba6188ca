/** While playing, a card's figures change at most this often. */
export const PACE_MS = 100;
/** The same for what takes longer to read or to draw: sentences, lists and the layout. */
export const SLOW_PACE_MS = 350;
