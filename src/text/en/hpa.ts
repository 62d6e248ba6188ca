export const hpa = {};
