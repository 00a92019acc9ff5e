import json

import pytest

from tests.languages.imports.support import names_of, timing_of

EMPTY = """
    src/Pay/Card.php src/Pay/Internal/Keys.php src/Order.php src/boot.php old/Old/Db/Row.php
    packages/mail/code/Sender.php
"""
WRITTEN = {
    "composer.json": json.dumps(
        {"autoload": {"psr-4": {"Shop\\": ["none", "src/"]}, "psr-0": {"Old_": "old"}}}
    ),
    "packages/mail/composer.json": json.dumps({"autoload": {"psr-4": {"Shop\\Mail\\": "code"}}}),
    "src/Cart.php": "<?php namespace Shop; class Cart {}",
    "lib/Loose/Thing.php": "<?php namespace Any\\Loose; class Thing {}",
}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (r"use A\B as C, \D;", [("A", ("B", "C")), ("", ("D", "D"))]),
        (r"use A\{B, C\D as E};", [("A", ("B", "B")), (r"A\C", ("D", "E"))]),
        (r"use function A\f;", [("A", ("f", "f"))]),
        (r"namespace N\M; new \A\B\C;", [(r"A\B", ("C", r"\A\B\C"))]),
        (r"namespace N { new A\B; }", [(r"N\A", ("B", r"A\B"))]),
        (r"use X\A; new A\B;", [("X", ("A", "A")), (r"X\A", ("B", r"A\B"))]),
        ("require_once __DIR__ . '/a.php';", [("./a.php", ("*", "*"))]),
        ('include(dirname(__FILE__, 2) . "/a.php");', [("../a.php", ("*", "*"))]),
        (r"""class A { use T; } require $a; include "$b/c"; echo 'A\B'; // C\D""", []),
    ],
)
def test_names(code, expected):
    assert names_of("a.php", f"<?php {code}") == expected


@pytest.mark.parametrize(
    ("code", "timing"),
    [
        (r"use A\B; class C extends B {}", "load"),
        (r"use A\B; function f(B $b) { return B::make(); }", "load"),
        (r"use A\B; function f(?B $B): B { return $B->B; }", "never"),
        (r"use A\B; /** @var B */ $b = 1;", "never"),
        (r"use A\B; try { $b instanceof B; B::class; } catch (B $e) {}", "never"),
        (r"use A\B;", "load"),
        (r"function f(\A\B $b) {}", "never"),
        (r"function f() { new \A\B; }", "load"),
        ("require 'a.php';", "load"),
        ("function f() { require 'a.php'; }", "later"),
    ],
)
def test_timing(code, timing):
    assert timing_of("a.php", f"<?php {code}") == timing


@pytest.mark.parametrize(
    ("code", "module"),
    [
        (r"use Shop\Pay\Card;", "src/Pay/Card.php"),
        (r"use Shop\Mail\Sender;", "packages/mail/code/Sender.php"),
        ("use Old_Db_Row;", "old/Old/Db/Row.php"),
        (r"use Any\Loose\Thing;", "lib/Loose/Thing.php"),
        (r"use Vendor\Loose\Thing; use Vendor\Order;", ""),
        ("require __DIR__ . '/boot.php';", "src/boot.php"),
        ("require 'src/boot.php';", "src/boot.php"),
    ],
)
def test_resolution(project, code, module):
    assert project.modules("src/Cart.php", f"<?php {code}") == module


def test_privacy(project):
    code = r"<?php use Shop\Pay\Internal\Keys;"
    assert project.private("src/Cart.php", code)
    assert not project.private("src/Pay/Card.php", code)


def test_bare_class_names(project):
    resolver = project.resolver("a.php")
    assert resolver.implicit("src/Cart.php", "Order").module == "src/Order.php"
    assert resolver.implicit("src/Cart.php", "Card") is None
