const MAX_PATTERNS = 500;
const compiled = new Map<string, RegExp>();

export function compilePattern(glob: string): RegExp {
  let pattern = compiled.get(glob);
  if (!pattern) {
    pattern = new RegExp(`^${glob.replaceAll(".", "\\.").replaceAll("*", ".*")}$`);
    compiled.set(glob, pattern);
  }
  if (compiled.size > MAX_PATTERNS) {
    const [oldest] = compiled.keys();
    compiled.delete(oldest);
  }
  return pattern;
}
