/** One thing that should be so of a round. `holds` is undefined when this browser cannot tell. */
export interface Step {
  claim: string;
  holds?: boolean;
}
