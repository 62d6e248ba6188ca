export const ca = {};
