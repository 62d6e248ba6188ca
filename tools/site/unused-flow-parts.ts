import type { Plugin } from 'vite';

const REACT_FLOW = /node_modules\/@xyflow\/react\//;
const NAMING = /[\w$]+\.displayName=`\w+`/g;
const MEMO_IMPORT = /\bmemo as ([\w$]+)/;

/** React Flow names and memoises each component as it loads, which keeps even its minimap and resizer in the bundle. */
export function dropUnusedFlowParts(): Plugin {
  return {
    name: 'drop-unused-flow-parts',
    apply: 'build',
    transform(code, id) {
      const memo = REACT_FLOW.test(id) && MEMO_IMPORT.exec(code)?.[1];
      if (!memo) return null;
      return { code: code.replace(NAMING, 'void 0').replaceAll(`=${memo}(`, `=/* @__PURE__ */${memo}(`), map: null };
    },
  };
}
