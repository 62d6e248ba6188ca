/** Read when the site is built, by tools/site/read-scenarios.ts. */
declare module '*.yaml?scenario' {
  const scenario: import('../scenario/scenario').Scenario;
  export default scenario;
}
