M1:
  title: surface
  unit: lines
  what: Lines added less lines removed, over source, test and configuration files.
M2:
  title: risk
  unit: points
  what: >-
    The sum of the weights of the rules that decided the verdict. The weights are estimates, set to
    agree with the golden set, and measure nothing about your code.
M3:
  title: cognitive load
  unit: percent
  what: >-
    How much harder the touched files became to read: nesting, function size, copies, coupling,
    bare numbers and assertions on source text.
