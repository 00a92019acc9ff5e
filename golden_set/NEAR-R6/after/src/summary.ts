import type { Elapsed } from "./elapsed";

export function describeDuration(elapsed: Elapsed): string {
  const parts: string[] = [];
  if (elapsed.days > 0) {
    parts.push(`${elapsed.days} d`);
  }
  if (elapsed.hours > 0) {
    parts.push(`${elapsed.hours} h`);
  }
  if (elapsed.minutes > 0) {
    parts.push(`${elapsed.minutes} min`);
  }
  if (elapsed.seconds > 0) {
    parts.push(`${elapsed.seconds} s`);
  }
  if (parts.length === 0) {
    return "no time";
  }
  const largest = parts.slice(0, 2);
  return largest.join(" ");
}
