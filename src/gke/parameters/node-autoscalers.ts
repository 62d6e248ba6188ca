import { seconds } from './parameter';

export const CA_PARAMETERS = {
  caScanSeconds: seconds('recorded', 10, { min: 1, max: 600 }),
};

export const NAP_PARAMETERS = {};
