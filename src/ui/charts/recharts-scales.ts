// Recharts looks its scales up by name, which would bring all of d3's, with calendars and date formats, into the first
// screen. vite.config.ts gives it this module instead.
export { scaleBand, scaleLinear, scalePoint } from 'd3-scale';
