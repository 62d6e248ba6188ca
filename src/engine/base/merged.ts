/**
 * The same as `{ ...base, ...extra }`, for objects that are read often. V8 gives each object that begins with a spread
 * and then gains a key a layout of its own, and code that meets many layouts reads their fields several times slower.
 */
export const merged = <Base extends object, Extra extends object>(base: Base, extra: Extra): Base & Extra =>
  Object.assign({}, base, extra);
