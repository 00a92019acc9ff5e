title: coupling without decoupling
tier: 1
what: >-
  The change violates R8 and takes away no import to or from either of the two modules that it
  couples.
why: Coupling that is only ever added ends with every module depending on every other.
fix: Mend the R8 finding, or remove an import that the new one makes unnecessary.
tradeoff: The shortest path to the feature ties two modules together for good.
questions:
  - Which dependency does the new one replace?
settled_by: The import removed or turned around.
---
fires:
  about: A lower layer starts to import a higher one.
  decision: REJECT
  before: &layered
    .tiergate.yaml: |
      layers: [src/ui, src/core]
    src/ui/money.ts: |
      export const format = (amount: number) => `$${amount}`;
    src/core/cart.ts: |
      export const total = (price: number, count: number) => price * count;
  after:
    src/core/cart.ts: |
      import { format } from "../ui/money";

      export const total = (price: number, count: number) => format(price * count);
quiet:
  about: The higher layer imports the lower one.
  before: *layered
  after:
    src/ui/money.ts: |
      import { total } from "../core/cart";

      export const format = (price: number, count: number) => `$${total(price, count)}`;
