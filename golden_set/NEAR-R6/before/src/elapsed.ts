export interface Elapsed {
  days: number;
  hours: number;
  minutes: number;
  seconds: number;
}
