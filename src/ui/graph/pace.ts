import { paceAfter, sharedPace } from '../state/hooks/pace';

/** While playing, a card's figures change at most this often. */
export const PACE_MS = 100;
/** The same for what takes longer to read or to draw: lists and the layout. */
export const SLOW_PACE_MS = 350;

/** For all that count the cluster's nodes, pools or Pending pods, so that they agree. */
export const CLUSTER_PACE = sharedPace(PACE_MS);
/** For the apps' cards and wires. */
export const APPS_PACE = paceAfter(CLUSTER_PACE);
/** For the rate that the card of Users and its flow both give. */
export const USERS_PACE = paceAfter(APPS_PACE);
