export function initials(name: string): string {
  // eslint-disable-next-line no-magic-numbers
  return name.slice(0, 1);
}
