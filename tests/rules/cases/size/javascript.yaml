cases:
  cases-that-each-return:
    expect: {R7: borderline, HS1: quiet}
    after:
      src/icons.js: |
        export function icon(kind) {
          %repeat 55: if (kind === 'k%n') {\n  return draw%n(kind)\n}
        }
  switch-of-long-cases:
    expect: {R7: violated}
    after:
      src/events.js: |
        export function handle(event) {
          switch (event.kind) {
            %repeat 12: case 'e%n':\n  %repeat 14: event.step()\n  break
          }
        }
