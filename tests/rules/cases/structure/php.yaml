cases:
  renamed-local-after-a-concatenation:
    expect: {R6: violated}
    before: {src/a.php: "<?php\nfunction a($out, $name) {\n    %repeat 22: $out->a%n('k' . $name);\n}\n"}
    after: {src/b.php: "<?php\nfunction b($to, $label) {\n    %repeat 22: $to->a%n('k' . $label);\n}\n"}
