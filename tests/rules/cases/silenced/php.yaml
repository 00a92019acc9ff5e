cases:
  blanket-added:
    expect:
      R12: violated
    before:
      src/totals.php: |
        <?php

        function total($order)
        {
            return $order->sum();
        }
    after:
      src/totals.php: |
        <?php

        function total($order)
        {
            // @phpstan-ignore-next-line
            return $order->sum();
        }
  blanket-lifted:
    expect:
      R12: improved
    before:
      src/totals.php: |
        <?php

        function total($order)
        {
            // @phpstan-ignore-next-line
            return $order->sum();
        }
    after:
      src/totals.php: |
        <?php

        function total($order)
        {
            return $order->sum();
        }
  narrow-or-explained:
    expect:
      R12: quiet
    before:
      src/totals.php: |
        <?php

        function total($order)
        {
            return $order->sum();
        }
    after:
      src/totals.php: |
        <?php

        function total($order)
        {
            // @phpstan-ignore method.notFound
            return $order->sum();
        }
