"""A small project, and a change to it for each decision."""

from pathlib import Path

PROJECT = Path(__file__).parents[2]

_TOTALS = (
    "def totals(order):\n    total = order.base\n"
    + "".join(f"    total = order.step_{n}(total, order.rate_{n})\n" for n in range(24))
    + "    return total\n"
)
_STOCK = "def is_low(item):\n    return item.count < item.minimum\n"

START = {"shop/__init__.py": "", "shop/billing.py": _TOTALS, "shop/stock.py": _STOCK}
GOOD = {"shop/names.py": "def title(item):\n    return item.name.title()\n"}
NEEDS_REVIEW = {"shop/stock.py": _STOCK.replace("item.minimum", "37")}  # R9


def rejected(name="quote"):
    """Copy a long function into a file that git already tracks: R6."""
    return {"shop/stock.py": f"{_STOCK}\n\n{_TOTALS.replace('totals', name)}"}


def with_prints(count):
    prints = "".join(f"    print('here {n}', item)\n" for n in range(count))
    return {"shop/stock.py": _STOCK.replace("    return", prints + "    return")}
