export interface Run {
  steps: number;
  failures: number;
  denied: string[];
  finished: boolean;
}
