import pytest

from tests.languages.imports.support import imports_of, names_of, timing_of
from tiergate.languages.modules import Import, Target

EMPTY = """
    pyproject.toml statistics.py os.py
    src/shop/__init__.py src/shop/cart.py src/shop/json.py src/shop/redis.py src/shop/_impl.py
    src/shop/pay/__init__.py src/shop/pay/card.py src/shop/pay/internal/keys.py src/shop/setup.py
    src/mail/__init__.py src/mail/send.py src/space/one/mod.py
    scripts/run.py scripts/helper.py scripts/logging.py
    libs/core/setup.py libs/core/src/acme/core/__init__.py libs/core/src/acme/core/db.py
    libs/web/pyproject.toml libs/web/acme/web/app.py
"""
WRITTEN = {}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("import a.b, c as d", [("a.b", ("", "a.b")), ("c", ("", "d"))]),
        ("from shutil import rmtree as nuke", [("shutil", ("rmtree", "nuke"))]),
        ("from ..a import (b,  # why\n c)", [("..a", ("b", "b"), ("c", "c"))]),
        ("from . import *", [(".", ("*", "*"))]),
        ("m = importlib.import_module('a.b')", [("a.b", ("", "m"))]),
        ("import_module('.a', __package__)", [(".a",)]),
        ("import_module(f'a.{b}'); import_module('.a', other); f(import_module)", []),
        ("# import a\nx = 'import b'\nimportant = 1", []),
    ],
)
def test_names(code, expected):
    assert names_of("a.py", code) == expected


def test_lines():
    found = imports_of("a.py", "é = 1\nfrom a import (\n  b,\n)\n")
    assert found == [Import("a", (("b", "b"),), 2, 4)]


@pytest.mark.parametrize(
    ("code", "timing"),
    [
        ("try:\n import a\nexcept E: pass", "load"),
        ("class C:\n import a", "load"),
        ("class C:\n async def f():\n  import a", "later"),
        ("if __name__ == '__main__':\n import a", "later"),
        ("if __name__ != '__main__':\n import a", "load"),
        ("if __name__ == '__main__': pass\nelse:\n import a", "load"),
        ("if t.TYPE_CHECKING:\n if x:\n  import a", "never"),
        ("if x and (TYPE_CHECKING):\n import a", "never"),
        ("if x or TYPE_CHECKING:\n import a", "load"),
        ("if x: pass\nelif TYPE_CHECKING:\n import a", "never"),
        ("if TYPE_CHECKING: pass\nelif x:\n import a", "load"),
        ("if TYPE_CHECKING: pass\nelse:\n import a", "load"),
        ("if not TYPE_CHECKING:\n import a", "load"),
        ("if not TYPE_CHECKING: pass\nelse:\n import a", "never"),
    ],
)
def test_timing(code, timing):
    assert timing_of("a.py", code) == timing


def test_renamed_type_checking_flag():
    found = imports_of("a.py", "from typing import TYPE_CHECKING as T\nif T:\n import a")
    assert [each.type_only for each in found] == [False, True]


@pytest.mark.parametrize(
    ("importer", "code", "modules"),
    [
        (
            "src/shop/cart.py",
            "from .pay import card, X",
            "src/shop/pay/card.py src/shop/pay/__init__.py",
        ),
        ("src/shop/pay/card.py", "from ..cart import X", "src/shop/cart.py"),
        ("src/shop/pay/card.py", "from shop import cart", "src/shop/cart.py"),
        ("src/shop/cart.py", "import mail.send", "src/mail/send.py"),
        ("src/shop/cart.py", "from space.one import mod", "src/space/one/mod.py"),
        ("src/shop/cart.py", "import json, redis, os, shop.missing, shop.cart", ""),
        ("src/shop/cart.py", "from ......a import b", ""),
        (
            "scripts/run.py",
            "import helper, logging, shop",
            "scripts/helper.py src/shop/__init__.py",
        ),
        ("main.py", "import statistics", "statistics.py"),
        ("libs/web/acme/web/app.py", "from acme.core import db", "libs/core/src/acme/core/db.py"),
    ],
)
def test_resolution(project, importer, code, modules):
    assert project.modules(importer, code) == modules


def test_names_are_relative_to_the_module(project):
    found = project.targets("src/shop/pay/card.py", "from .. import cart as c")
    assert found == [Target("src/shop/cart.py", (("", "c"),))]


@pytest.mark.parametrize(
    ("importer", "code", "why"),
    [
        ("src/mail/send.py", "from shop.cart import _total", "_total is private to shop"),
        ("src/mail/send.py", "from shop import _impl", "_impl is private to shop"),
        ("src/mail/send.py", "from src.shop._impl import X", "_impl is private to shop"),
        ("src/mail/send.py", "from shop import __version__, _, total as _total", ""),
        ("src/shop/pay/card.py", "from shop._impl import _x", ""),
        ("scripts/run.py", "from helper import _x", ""),
        ("src/shop/pay/card.py", "from .internal import keys", ""),
        (
            "src/shop/cart.py",
            "from .pay.internal import keys",
            "src/shop/pay/internal/keys.py is internal to src/shop/pay/",
        ),
    ],
)
def test_privacy(project, importer, code, why):
    assert project.private(importer, code) == why
