# The format is described in ../../table.py.
cases:
  static-local:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      src/c.php: |
        <?php
        function find($k) { static $m = []; return $m[$k] ??= load($k); }
  array-copied:
    expect: {R3: quiet}
    before:
      README.md: ""
    after:
      src/C.php: |
        <?php
        class C { private static $base = ['a' => null];
          static function parse($parts) { $data = self::$base; foreach ($parts as $k => $v) { if (!isset($data[$k])) { $data[$k] = trim($v); } } return $data; } }
