export function remaining(budget: number, spent: number): number {
  return budget - spent;
}
