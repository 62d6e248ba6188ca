export const vpa = {};
