export function label(ok: boolean): string {
  return ok ? "succeeded" : "did not succeed";
}
