cases:
  quoted-and-cast:
    expect: {R1: quiet, R4: quiet}
    after:
      app/work.php: |
        <?php
        function go($a, $n) {
            $a = escapeshellarg($a);
            $n = (int) $n;
            return shell_exec("head -n $n $a");
        }

  search-for-dots-is-a-denylist:
    expect: {R1: critical, R4: critical}
    after:
      app/work.php: |
        <?php
        function go(string $n) {
            if (strpos($n, '..') !== false) { throw new E(); }
            File::deleteDirectory($n);
        }
