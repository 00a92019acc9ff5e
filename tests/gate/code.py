"""Small Python sources of known size, each of which does one thing to one rule."""

import json
import textwrap

from tiergate import Effect


def function(name, lines, *first):
    """A function of exactly so many code lines, alike only to others of the same name."""
    steps = [f"total += account.{name}_{n}" for n in range(lines - len(first) - 3)]
    body = "\n".join([*first, "total = 0", *steps, "return total"])
    return f"def {name}(account):\n{textwrap.indent(body, '    ')}\n"


def copy_of(name, lines, new_name="again"):
    return function(name, lines).replace(f"def {name}", f"def {new_name}")


def bare_numbers(count):
    return [f"account.flag(account.level_{n} > {75 + n})" for n in range(count)]


def behaviour_test(module, name):
    text = f"from shop.{module} import {name}\ndef test_it(account):\n    assert {name}(account)\n"
    return {f"tests/test_{module}.py": text}


def npm_project(**brings):
    """A manifest and a lock file, in which each dependency accounts for so many packages."""
    dependencies, packages = dict.fromkeys(brings, "1.0.0"), {}
    for name, count in brings.items():
        needs = {f"{name}-part{n}": "1.0.0" for n in range(count - 1)}
        packages[f"node_modules/{name}"] = {"version": "1.0.0", "dependencies": needs}
        packages |= {f"node_modules/{part}": {"version": "1.0.0"} for part in needs}
    lock = {"lockfileVersion": 3, "packages": {"": {"dependencies": dependencies}, **packages}}
    return {
        "package.json": json.dumps({"dependencies": dependencies}, indent=2) + "\n",
        "package-lock.json": json.dumps(lock, indent=2) + "\n",
    }


PACKAGE = {"shop/__init__.py": ""}
FEES = PACKAGE | {"shop/fees.py": function("fee", 30)}
COPY = {"shop/quotes.py": copy_of("fee", 30)}
GUARD = "if not account.owner:\n    raise ValueError('an account needs an owner')"
DELETE = "import shutil\ndef purge(folder):\n    shutil.rmtree(folder)\n"
CACHE = (
    "_seen = {}\ndef price(key):\n    if key not in _seen:\n"
    "        _seen[key] = key.load()\n    return _seen[key]\n"
)
SOURCE_TEXT_TEST = "def test_it():\n    assert 'fee' in open('shop/fees.py').read()\n"
ONE_WAY = PACKAGE | {
    "shop/orders.py": "from shop import people\ndef buyer(order):\n    return people.find(order)\n",
    "shop/people.py": "def find(order):\n    return order.person\n",
}
CYCLE = {
    "shop/people.py": "from shop import orders\ndef find(order):\n    return orders.of(order)\n"
}


def outcome(verdict):
    """The decision and its codes, as in "REJECT HS1 R6"."""
    return " ".join([verdict.decision, *verdict.reason_codes])


def having(verdict, effect=Effect.VIOLATED):
    return sorted(finding.code for finding in verdict.findings if finding.effect is effect)
