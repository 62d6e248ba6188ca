/** The words around one control. */
export interface Knob {
  label: string;
  /** One line. Only a field in a row, which its group explains, goes without. */
  help?: string;
  unit?: string;
}

export const knob = (label: string, help?: string, unit?: string): Knob => ({ label, help, unit });
