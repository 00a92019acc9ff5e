export function remaining(budget: number, spent: number): number {
  return Math.max(0, budget - spent);
}
