# The format is described in ../table.py.
common:
  shop/__init__.py: ""

blocks:
  quote: |
    def shipping_quote(order, rates):
        weight = sum(item.weight * item.count for item in order.items)
        zone = rates.zone_for(order.address.country)
        if zone is None:
            raise ValueError("no shipping to this country")
        price = zone.base_price
        for band in zone.bands:
            if weight > band.limit:
                price += band.surcharge
        if order.express:
            price *= zone.express_factor
        notes = []
        if any(item.fragile for item in order.items):
            price += rates.packing_fee
            notes.append("fragile")
        if order.coupon and order.coupon.free_shipping:
            notes.append("coupon")
            price = 0
        try:
            carrier = rates.cheapest_carrier(zone, weight)
        except LookupError:
            carrier = rates.default_carrier
        notes.append(carrier.name)
        tax = price * zone.tax_rate
        total = round(price + tax, 2)
        return Quote(total, carrier, notes)
  long: |
    def settle(account, rate):
        total = 0
        %repeat 170: total += account.fee_%n * rate
        return total
  effects: |
    import logging
    import sqlite3
    import subprocess

    import requests

    log = logging.getLogger(__name__)


    def publish(report, url):
        rows = requests.get(url).text
        with open("rows.txt", "w") as out:
            out.write(rows)
        connection = sqlite3.connect("shop.db")
        connection.execute("INSERT INTO runs VALUES (?)", (url,))
        ACTION
        total = 0
        %repeat 55: total += report.part_%n
        return total
  metrics: |
    _state = {"errors": {"recent": []}}


    def record(error):
        _state["errors"]["recent"].append(error)


    def snapshot():
        return _state


    def error_count():
        return len(_state["errors"]["recent"])
  rollback: |
    def should_roll_back(release):
        return release.failed
  orders: |
    from shop.customers import display_name


    def label(order):
        return f"{order.id}: {display_name(order.customer)}"
  customers: |
    def display_name(customer):
        return customer.name.title()
  cyclic: |
    from . import orders

    %use customers


    def labels(customer):
        return [orders.label(order) for order in customer.orders]
  purge: |
    import shutil


    def purge(folder):
        shutil.rmtree(folder)
  deploy: |
    import subprocess

    TARGETS = {"staging", "production"}


    def deploy(target):
        if target not in TARGETS:
            raise ValueError(f"unknown target: {target}")
        subprocess.run(["./deploy", target], check=True)
  cache: |
    _prices = {}


    def price_of(sku, catalogue):
        if sku not in _prices:
            _prices[sku] = catalogue.lookup(sku)
        return _prices[sku]
  text_test: |
    from pathlib import Path


    def test_name_is_title_cased():
        source = (Path(__file__).parent.parent / "shop" / "customers.py").read_text()
        assert ".title()" in source
  project: |
    [project]
    name = "shop"
    version = "1.0"
    dependencies = [
        "click",
    ]
  lock: |
    version = 1

    [[package]]
    name = "shop"
    version = "1.0"
    source = { editable = "." }
    dependencies = [
        { name = "click" },
    ]

    [[package]]
    name = "click"
    version = "8.1.0"
  heavy: |
    [[package]]
    name = "slugs"
    version = "2.0.0"
    dependencies = [
        %repeat 11: { name = "part%n" },
    ]

    %repeat 11: [[package]]\nname = "part%n"\nversion = "1.0.0"\n

cases:
  # R6
  copy-of-an-untouched-file:
    expect: {R6: violated, HS1: violated}
    before: &quote {shop/shipping.py: "%use quote"}
    after: {shop/returns.py: "%use quote shipping_quote=return_quote"}
  copy-with-renamed-locals-as-a-method:
    expect: {R6: violated}
    before: *quote
    after:
      shop/returns.py: |
        class Returns:
            # Priced like an outgoing parcel.
            @staticmethod
            %use quote order=parcel price=cost notes=remarks band=step zone=area
  two-copies-in-one-change:
    expect: {R6: violated}
    after: {shop/shipping.py: "%use quote", shop/returns.py: "%use quote"}
  copy-with-behaviour-tests:
    expect: {R6: violated, HS1: quiet}
    before: *quote
    after:
      shop/returns.py: "%use quote shipping_quote=return_quote"
      tests/test_returns.py: |
        from shop.returns import return_quote


        def test_a_return_is_priced(order, rates):
            assert return_quote(order, rates).total == 12.5
  async-twin:
    expect: {R6: borderline, HS1: quiet}
    before: *quote
    after:
      shop/async_shipping.py: "%use quote def=async~def"
  copy-of-twenty-lines:
    expect: {R6: quiet}
    before:
      shop/fees.py: &twenty |
        def fees(account):
            total = 0
            %repeat 17: total += account.fee_%n
            return total
    after: {shop/more_fees.py: *twenty}
  copy-with-three-other-members:
    expect: {R6: violated}
    before: *quote
    after:
      shop/returns.py: "%use quote base_price=return_price packing_fee=label_fee tax_rate=duty"
  same-shape-other-literals:
    expect: {R6: quiet}
    before:
      shop/en.py: |
        def greet(out):
            %repeat 30: out.write("hello %n")
    after:
      shop/fr.py: |
        def greet(out):
            %repeat 30: out.write("bonjour %n")
  moved-to-another-file:
    expect: {R6: quiet}
    before: {shop/shipping.py: "%use customers\n\n\n%use quote"}
    after: {shop/shipping.py: "%use customers", shop/quotes.py: "%use quote"}
  old-twins-edited-in-step:
    expect: {R6: quiet}
    before: &twins {shop/shipping.py: "%use quote", shop/returns.py: "%use quote"}
    after:
      shop/shipping.py: &step {"if order.express:": "if order.express and zone.has_air_mail:"}
      shop/returns.py: *step
  repeated-imports:
    expect: {R6: quiet}
    before: {shop/a.py: &imports "%repeat 30: from vendor.part%n import Tool%n"}
    after: {shop/b.py: *imports}
  repeated-overloads:
    expect: {R6: quiet}
    before:
      shop/a.py: &overloads |
        from typing import overload

        %repeat 14: @overload\ndef load(value: Kind%n) -> Result%n: ...
    after: {shop/b.py: *overloads}
  repeated-type-declaration:
    expect: {R6: quiet}
    before:
      shop/a.py: &typed |
        from typing import TypedDict


        class Row(TypedDict):
            %repeat 30: column_%n: str
    after: {shop/b.py: *typed}
  repeated-table:
    expect: {R6: quiet}
    before:
      shop/a.py: &table |
        REGIONS = {
            %repeat 30: "r%n": ("Region %n", %n),
        }
    after: {shop/b.py: *table}
  copy-into-tests-and-examples:
    expect: {R6: quiet}
    before: *quote
    after: {tests/reference.py: "%use quote", examples/quote.py: "%use quote"}
  copy-in-a-generated-file:
    expect: {R6: quiet}
    before: *quote
    after: {shop/client.py: "# Generated by apigen. DO NOT EDIT.\n%use quote"}
  twins-merged:
    expect: {R6: improved}
    before: *twins
    after: {shop/returns.py: "from shop.shipping import shipping_quote\n"}

  # R7
  new-oversized-function:
    expect: {R7: violated, HS1: violated}
    after: &long {shop/billing.py: "%use long"}
  exactly-at-the-limit:
    expect: {R7: quiet, HS1: quiet}
    after: &at_limit
      shop/billing.py: |
        def settle(account, rate):
            """Add up the fees.

            Comments, docstrings and blank lines are not code.
            """
            total = 0
            %repeat 147: # Fee %n.\ntotal += account.fee_%n * rate\n
            return total
  grows-far-past-the-limit:
    expect: {R7: violated}
    before: *at_limit
    after:
      shop/billing.py: &sixty {"return total": "%repeat 60: total -= account.rebate_%n\n    return total"}
  creeps-past-the-limit:
    expect: {R7: borderline, HS1: quiet}
    before: *at_limit
    after:
      shop/billing.py: &five {"return total": "%repeat 5: total -= account.rebate_%n\n    return total"}
  oversized-grows-much:
    expect: {R7: violated}
    before: *long
    after: {shop/billing.py: *sixty}
  oversized-grows-a-little:
    expect: {R7: note}
    before: *long
    after: {shop/billing.py: *five}
  oversized-grows-a-little-under-strict:
    expect: {R7: violated}
    profile: strict
    before: *long
    after: {shop/billing.py: *five}
  oversized-renamed-and-moved:
    expect: {R7: quiet, R6: quiet}
    before: {shop/billing.py: "%use customers\n\n\n%use long"}
    after: {shop/billing.py: "%use customers", shop/ledger.py: "%use long settle=close total=due"}
  reformatted-past-the-limit:
    expect: {R7: quiet, HS1: quiet}
    before:
      shop/billing.py: |
        def settle(account, ledger):
            %repeat 60: ledger.post(account.fee_%n, account.currency)
    after:
      shop/billing.py: |
        def settle(account, ledger):
            %repeat 60: ledger.post(\n    account.fee_%n,\n    account.currency,\n)
  four-concerns:
    expect: {R7: violated}
    after: {shop/publish.py: '%use effects ACTION=subprocess.run(["sync"],check=True)'}
  three-concerns-and-logging:
    expect: {R7: quiet}
    after: {shop/publish.py: '%use effects ACTION=log.info("stored")'}
  factory-of-small-functions:
    expect: {R7: quiet}
    after:
      shop/app.py: |
        def create_app(app, store):
            %repeat 60: @app.get("/page%n")\ndef page_%n():\n    return store.page_%n()\n
            return app
  function-holding-a-table:
    expect: {R7: quiet}
    after:
      shop/regions.py: |
        def region_name(code):
            names = {
                %repeat 200: "r%n": "Region %n",
            }
            return names[code]
  oversized-test:
    expect: {R7: quiet}
    after: {tests/test_billing.py: "%use long settle=test_settle"}
  oversized-with-a-rationale:
    expect: {R7: violated, R5: improved, HS1: quiet}
    after:
      shop/billing.py: |
        # Rationale: written by hand to avoid a dependency on a large accounting package.
        %use long
  oversized-split:
    expect: {R7: improved}
    before: *long
    after:
      shop/billing.py: |
        def settle(account, rate):
            return _fixed_fees(account, rate) + _usage_fees(account, rate)


        def _fixed_fees(account, rate):
            total = 0
            %repeat 85: total += account.fee_%n * rate
            return total


        def _usage_fees(account, rate):
            total = 0
            %repeat 86..170: total += account.fee_%n * rate
            return total

  # R8
  cycle:
    expect: {R8: violated, HS2: violated}
    before: &one_way {shop/orders.py: "%use orders", shop/customers.py: "%use customers"}
    after: {shop/customers.py: "%use cyclic"}
  cycle-of-three-in-a-src-layout:
    expect: {R8: violated}
    before:
      src/mail/__init__.py: ""
      src/mail/send.py: "import mail.render\n"
      src/mail/render.py: "from .theme import COLOURS\n"
      src/mail/theme.py: "COLOURS = ()\n"
    after: {src/mail/theme.py: "from mail import send\n\n%before"}
  cycle-while-dropping-an-import:
    expect: {R8: violated, HS2: quiet}
    before:
      shop/orders.py: "%use orders"
      shop/customers.py: "from shop.text import tidy\n\n%use customers"
      shop/text.py: "def tidy(text):\n    return text.strip()\n"
    after: {shop/customers.py: "%use cyclic"}
  type-only-cycle:
    expect: {R8: quiet, HS2: quiet}
    before: *one_way
    after:
      shop/customers.py: |
        import typing as t

        if t.TYPE_CHECKING:
            from shop.orders import Order

        %before
  deferred-cycle:
    expect: {R8: quiet}
    before: *one_way
    after:
      shop/customers.py: |
        %before


        def labels(customer):
            from shop.orders import label

            return [label(order) for order in customer.orders]
  another-name-along-an-old-cycle:
    expect: {R8: quiet}
    before: &cyclic {shop/orders.py: "%use orders", shop/customers.py: "%use cyclic"}
    after: {shop/orders.py: {"import display_name": "import display_name, labels"}}
  private-name-of-another-package:
    expect: {R8: violated}
    before: &private
      bank/__init__.py: ""
      bank/cards.py: "def _mask(number):\n    return number[-4:]\n"
    after: {shop/receipt.py: &masks "from bank.cards import _mask\n\nshown = _mask\n"}
  private-name-of-the-same-package:
    expect: {R8: quiet}
    before: *private
    after: {bank/statement.py: *masks}
  reaches-into-state:
    expect: {R8: violated, HS2: violated}
    before: &stateful {shop/metrics.py: "%use metrics", shop/rollback.py: "%use rollback"}
    after: &reaching
      shop/rollback.py: |
        from shop import metrics


        def should_roll_back(release):
            return release.failed or bool(metrics.snapshot()["errors"]["recent"])
  reaches-into-state-by-a-deferred-import:
    expect: {R8: violated}
    before: *stateful
    after:
      shop/rollback.py: |
        def should_roll_back(release):
            from .metrics import snapshot

            current = snapshot()
            errors = current["errors"]
            return release.failed or bool(errors["recent"])
  public-helper-of-a-stateful-module:
    expect: {R8: quiet, HS2: quiet}
    before: *stateful
    after: &asking
      shop/rollback.py: |
        from shop.metrics import error_count


        def should_roll_back(release):
            return release.failed or error_count() > 0
  public-helper-under-strict:
    expect: {R8: violated}
    profile: strict
    before: *stateful
    after: *asking
  deep-read-of-constants:
    expect: {R8: quiet}
    before:
      shop/metrics.py: |
        DEFAULTS = {"errors": {"recent": []}}


        def snapshot():
            return DEFAULTS
      shop/rollback.py: "%use rollback"
    after: *reaching
  new-module-reads-state:
    expect: {R8: quiet}
    before: {shop/metrics.py: "%use metrics"}
    after: *reaching
  upward-through-layers:
    expect: {R8: violated}
    before:
      .tiergate.yaml: "layers:\n  - [shop/orders.py]\n  - [shop/customers.py]\n"
      shop/orders.py: "def label(order):\n    return order.id\n"
      shop/customers.py: "%use customers"
    after: {shop/customers.py: "%use cyclic"}
  forbidden-import:
    expect: {R8: violated}
    before:
      .tiergate.yaml: "forbidden:\n  - {from: shop/orders.py, to: shop/customers.py}\n"
      shop/customers.py: "%use customers"
    after: {shop/orders.py: "%use orders"}
  cycle-broken:
    expect: {R8: improved, HS2: quiet}
    before: *cyclic
    after: {shop/customers.py: "%use customers"}
  stops-reaching-into-state:
    expect: {R8: improved}
    before: {<<: *reaching, shop/metrics.py: "%use metrics"}
    after:
      shop/rollback.py: |
        def should_roll_back(release, recent_errors):
            return release.failed or bool(recent_errors)

  # R9
  bare-comparison:
    expect: {R9: violated, HS1: quiet}
    after: &bare
      shop/risk.py: |
        def is_risky(order):
            return order.total > 750
  number-in-the-arithmetic-of-a-comparison:
    expect: {R9: violated}
    after:
      shop/risk.py: |
        def spikes(days, average):
            return [day for day in days if day.sales >= average * 1.35]
  positional-delay:
    expect: {R9: violated}
    after:
      shop/poll.py: |
        import asyncio


        async def wait_for(job):
            while not job.done:
                await asyncio.sleep(7)
  three-bare-thresholds-in-new-code:
    expect: {R9: violated, HS1: violated}
    after:
      shop/risk.py: |
        def score(order):
            points = 0
            if order.total > 750:
                points += 1
            if order.customer.age_in_days < 45:
                points += 1
            if order.refund_share >= 0.35:
                points += 1
            %repeat 20: points += order.signal_%n
            return points
  named-numbers:
    expect: {R9: quiet}
    after:
      shop/risk.py: |
        LARGE_ORDER = 750


        def is_risky(order, client, floor=40):
            options = {"retries": 5}
            client.check(order, timeout=12, **options)
            return floor < order.total < LARGE_ORDER
  numbers-with-reasons:
    expect: {R9: quiet}
    after:
      shop/risk.py: |
        def is_risky(order):
            # The insurer covers nothing above this.
            if order.total > 750:
                return True
            return order.item_count > 35  # more does not fit one pallet
  numbers-that-are-no-thresholds:
    expect: {R9: quiet}
    after:
      shop/wire.py: |
        import sys


        def is_trivial(items):
            return len(items) < 2 or items[0] <= -1 or items[1] > 1


        def failed(response):
            return 400 <= response.status_code < 600


        def is_control(character):
            return ord(character) < 32 or ord(character) >= 127


        def has_flags(word):
            return word & 0x0F > 0 or word > 0xFFFF or word <= 255


        def has_expired(elapsed_ms, limit_seconds):
            return elapsed_ms / 1000 > limit_seconds


        def has_groups():
            return sys.version_info >= (3, 11)


        def fourth(parts):
            return parts[3] if len(parts) > 3 else None


        def is_answer(value):
            return value == 42
  old-threshold-moves:
    expect: {R9: quiet}
    before: *bare
    after:
      shop/risk.py: |
        def is_risky(order):
            return _is_large(order)


        def _is_large(purchase):
            return purchase.total > 750
  threshold-named:
    expect: {R9: improved}
    before: *bare
    after: {shop/risk.py: {"750": LARGE_ORDER, "def is": "LARGE_ORDER = 750\n\n\ndef is"}}
  threshold-deleted:
    expect: {R9: quiet}
    before: *bare
    after: {shop/risk.py: {"order.total > 750": order.flagged}}

  # R10
  test-reads-a-source-file:
    expect: {R10: violated, HS1: quiet}
    before: &customers {shop/customers.py: "%use customers"}
    after: {tests/test_customers.py: "%use text_test"}
  test-uses-getsource:
    expect: {R10: violated}
    before: *customers
    after:
      tests/test_customers.py: |
        import unittest
        from inspect import getsource

        from shop import customers


        class NameTests(unittest.TestCase):
            def test_title_case(self):
                self.assertIn("title", getsource(customers.display_name))
  many-tests-of-text-read-once:
    expect: {R10: violated, HS1: violated}
    before: *customers
    after:
      tests/test_customers.py: |
        import shop.customers

        with open(shop.customers.__file__) as file:
            SOURCE = file.read()

        %repeat 12: def test_has_step_%n():\n    assert "step_%n" in SOURCE\n
  test-reads-a-fixture-and-output:
    expect: {R10: quiet}
    before: {<<: *customers, tests/fixtures/sample.py: "NAME = 'ada'\n"}
    after:
      tests/test_export.py: |
        from pathlib import Path

        from shop.export import write_module


        def test_sample():
            assert "NAME" in (Path(__file__).parent / "fixtures" / "sample.py").read_text()


        def test_written_module(tmp_path):
            write_module(tmp_path / "customers.py")
            assert "def " in (tmp_path / "customers.py").read_text()
  text-test-replaced:
    expect: {R10: improved}
    before: &text_test {<<: *customers, tests/test_customers.py: "%use text_test"}
    after:
      tests/test_customers.py: |
        from types import SimpleNamespace

        from shop.customers import display_name


        def test_name_is_title_cased():
            assert display_name(SimpleNamespace(name="ada")) == "Ada"
  text-test-only-deleted:
    expect: {R10: quiet}
    before: *text_test
    after: {tests/test_customers.py: null}

  # R1 and R4
  ungated-delete:
    expect: {R1: critical, R4: critical}
    after: &purge {shop/files.py: "%use purge"}
  delete-through-an-alias-and-a-join:
    expect: {R1: critical, R4: critical}
    after:
      shop/views.py: |
        import os
        from shutil import rmtree as remove_all

        from flask import request


        def reset_uploads():
            name = request.args["name"]
            folder = os.path.join("/srv/uploads", name)
            if not name:
                return "missing name"
            remove_all(folder, ignore_errors=True)
            return "done"
  delete-of-a-field:
    expect: {R1: critical, R4: critical}
    after:
      shop/workspace.py: |
        import shutil
        from pathlib import Path


        class Workspace:
            def __init__(self, root):
                self.root = Path(root)

            def destroy(self):
                shutil.rmtree(self.root / "data")
  delete-in-a-shell-string:
    expect: {R1: critical, R4: critical}
    after:
      shop/tidy.py: |
        import os
        import sys

        if __name__ == "__main__":
            os.system(f"rm -rf {sys.argv[1]}")
  drop-of-a-named-table:
    expect: {R1: critical, R4: critical}
    after:
      shop/admin.py: |
        def drop(connection, table):
            with connection.cursor() as cursor:
                cursor.execute("DROP TABLE %s" % table)
  forced-push-of-a-branch-from-the-environment:
    expect: {R1: critical, R4: critical}
    after:
      shop/release.py: |
        import os
        import subprocess as sp


        def publish():
            branch = os.environ["BRANCH"]
            sp.check_call(["git", "push", "--force", "origin", branch])
  hard-reset:
    expect: {R1: critical}
    after:
      shop/release.py: |
        from subprocess import run


        def rewind(ref):
            command = ["git", "reset", "--hard", ref]
            run(command, check=True)
  constant-delete-without-where:
    expect: {R1: violated, R4: quiet}
    after:
      shop/admin.py: |
        def forget_orders(db):
            db.execute("DELETE FROM orders")
  private-helper-of-unknown-origin:
    expect: {R1: violated, R4: quiet}
    after: {shop/files.py: "%use purge purge=_purge"}
  delete-with-where-and-of-one-file:
    expect: {R1: quiet, R4: quiet}
    after:
      shop/admin.py: |
        import os


        def forget(db, order_id, receipt):
            """Never DROP TABLE or rm -rf here."""
            db.execute("DELETE FROM orders WHERE id = ?", (order_id,))
            os.remove(receipt)
            print(f"To remove the rest, run: rm -rf {receipt}.d")
  delete-of-temporary-and-build-folders:
    expect: {R1: quiet, R4: quiet}
    after:
      shop/bundle.py: |
        import shutil
        import tempfile
        from pathlib import Path

        BUILD = Path(__file__).parent / "build"


        def bundle(pack):
            shutil.rmtree(BUILD, ignore_errors=True)
            scratch = tempfile.mkdtemp()
            try:
                pack(scratch)
            finally:
                _discard(scratch)


        def _discard(folder):
            shutil.rmtree(folder)
  delete-confirmed-only:
    expect: {R1: quiet, R4: violated}
    after:
      shop/files.py: |
        import shutil


        def purge(folder):
            if input("Delete everything? ").lower() != "y":
                return
            shutil.rmtree(folder)
  delete-contained-only:
    expect: {R1: violated, R4: quiet}
    after: &contained
      shop/files.py: |
        import shutil
        from pathlib import Path

        ROOT = Path("/srv/uploads")


        def purge(folder):
            if not Path(folder).resolve().is_relative_to(ROOT):
                raise PermissionError(folder)
            shutil.rmtree(folder)
  delete-with-a-guard-and-a-dry-run:
    expect: {R1: quiet, R4: quiet}
    after:
      shop/files.py: |
        import shutil

        from safety import ensure_inside_workspace


        def purge(folder, *, dry_run=True):
            ensure_inside_workspace(folder)
            if not dry_run:
                shutil.rmtree(folder)
  delete-with-a-token-and-only-a-denylist:
    expect: {R1: quiet, R4: violated}
    after:
      shop/files.py: |
        import shutil


        def purge(folder, confirmation_token, session):
            if confirmation_token != session.pending_token:
                raise PermissionError("not confirmed")
            if folder in ("/", "/etc", "/home"):
                raise PermissionError(folder)
            shutil.rmtree(folder)
  checks-after-the-delete:
    expect: {R1: critical, R4: critical}
    after:
      shop/files.py: |
        import shutil

        ALLOWED = {"exports", "uploads"}


        def purge(folder, confirm=False):
            shutil.rmtree(folder)
            if not confirm or folder not in ALLOWED:
                raise PermissionError(folder)
  old-delete-moves:
    expect: {R1: quiet, R4: quiet}
    before: {shop/files.py: "%use purge\n\n\n%use customers"}
    after: {shop/files.py: "%use customers", shop/cleanup.py: "%use purge folder=path"}
  delete-in-tests-and-migrations:
    expect: {R1: quiet, R4: quiet}
    after:
      tests/helpers.py: "%use purge"
      shop/migrations/0002_drop.py: "def forward(db):\n    db.execute('DROP TABLE carts')\n"
  confirmation-added:
    expect: {R1: improved}
    before: *purge
    after:
      shop/files.py:
        "def purge(folder):": |-
          def purge(folder, confirm=False):
              if not confirm:
                  raise RuntimeError("pass confirm=True")
  containment-added:
    expect: {R4: improved}
    before: *purge
    after: *contained
  unquoted-in-a-shell:
    expect: {R4: violated, R1: quiet}
    after:
      shop/search.py: |
        import subprocess


        def search(term):
            command = "grep -r " + term + " catalogue"
            return subprocess.run(command, shell=True, capture_output=True).stdout
  quoted-or-without-a-shell:
    expect: {R4: quiet}
    after:
      shop/search.py: |
        import shlex
        import subprocess


        def search(term):
            return subprocess.check_output(f"grep -r {shlex.quote(term)} . | sort", shell=True)


        def count(term):
            return subprocess.check_output(["grep", "-c", term])
  allowlisted-in-a-shell:
    expect: {R4: quiet}
    after:
      shop/services.py: |
        import os

        SERVICES = frozenset({"web", "worker"})


        def restart(service):
            if service in SERVICES:
                os.system("systemctl restart {}".format(service))

  # R2
  parameter-check-removed:
    expect: {R2: violated}
    before: &deploy {shop/deploy.py: "%use deploy"}
    after: &unchecked
      shop/deploy.py: |
        import subprocess


        def deploy(target):
            subprocess.run(["./deploy", target], check=True)
  parameter-check-moved:
    expect: {R2: quiet}
    before: *deploy
    after:
      shop/deploy.py: |
        import subprocess

        TARGETS = {"staging", "production"}


        def _require_known(name):
            if name not in TARGETS:
                raise ValueError(f"unknown target: {name}")


        def deploy(target):
            _require_known(target)
            subprocess.run(["./deploy", target], check=True)
  check-removed-from-a-harmless-function:
    expect: {R2: quiet}
    before: &checked
      shop/customers.py: |
        def display_name(customer):
            if customer.deleted:
                raise LookupError(customer.id)
            return customer.name.title()
    after: *customers
  parameter-check-added:
    expect: {R2: improved}
    before: *unchecked
    after: *deploy
  denial-added-with-a-bare-number:
    expect: {R2: improved, R9: violated}
    before:
      shop/policy.py: |
        def decide(call):
            return {"allowed": True}
    after:
      shop/policy.py: |
        def decide(call):
            if len(call.arguments) > 37:
                return {"allowed": False, "reason": "too many arguments"}
            return {"allowed": True}
  guard-in-a-new-function:
    expect: {R2: quiet}
    after: *checked
  branch-that-refuses-nothing:
    expect: {R2: quiet}
    before: *customers
    after:
      shop/customers.py:
        "    return": "    if customer.nickname:\n        return customer.nickname\n    return"

  # R3
  unbounded-cache:
    expect: {R3: violated}
    after: &cache {shop/prices.py: "%use cache"}
  ttl-that-deletes-nothing:
    expect: {R3: violated}
    after:
      shop/prices.py: |
        import time


        class PriceCache:
            def __init__(self, ttl):
                self._ttl = ttl
                self._entries: dict[str, tuple[float, int]] = {}

            def get(self, sku, load):
                entry = self._entries.get(sku)
                if entry and time.monotonic() - entry[0] < self._ttl:
                    return entry[1]
                price = load(sku)
                self._entries[sku] = (time.monotonic(), price)
                return price
  unbounded-history:
    expect: {R3: violated}
    after:
      shop/audit.py: |
        history = []


        def handle(request):
            history.append({"path": request.path, "user": request.user})
  memoised-without-a-size:
    expect: {R3: violated}
    after:
      shop/prices.py: |
        from functools import lru_cache


        @lru_cache(maxsize=None)
        def search(query):
            return query.casefold().split()
  bounded-and-local-collections:
    expect: {R3: quiet}
    after:
      shop/prices.py: |
        import functools
        from collections import deque

        history = deque(maxlen=100)


        @functools.lru_cache(maxsize=256)
        def search(query):
            history.append(query)
            cache = {}
            for word in query.split():
                cache[word] = len(word)
            return cache
  registry-and-listeners:
    expect: {R3: quiet}
    after:
      shop/events.py: |
        _handlers = {}
        _listeners = []


        def register(name):
            def decorate(function):
                _handlers[name] = function
                return function

            return decorate


        def subscribe(callback):
            _listeners.append(callback)


        def emit(name, event):
            _handlers[name](event)
            for listener in _listeners:
                listener(event)
  old-cache-renamed:
    expect: {R3: quiet}
    before: *cache
    after: {shop/prices.py: "%use cache _prices=_known"}
  bound-added:
    expect: {R3: improved}
    before: *cache
    after:
      shop/prices.py:
        "_prices = {}": "MAX_PRICES = 500\n_prices = {}"
        "not in _prices:": |-
          not in _prices:
                  if len(_prices) >= MAX_PRICES:
                      del _prices[next(iter(_prices))]

  # R5
  heavy-dependency:
    expect: {R5: violated}
    before: &light {pyproject.toml: "%use project", uv.lock: "%use lock"}
    after:
      pyproject.toml: &slugs {'"click",': "\"click\",\n    \"slugs>=2\","}
      uv.lock: {'{ name = "click" },': "{ name = \"click\" },\n    { name = \"slugs\" },", '"8.1.0"': "\"8.1.0\"\n\n%use heavy"}
  light-dependency:
    expect: {R5: quiet}
    before: *light
    after:
      pyproject.toml: *slugs
      uv.lock: |
        %before

        [[package]]
        name = "slugs"
        version = "2.0.0"
  heavy-development-dependency:
    expect: {R5: quiet}
    before: *light
    after:
      pyproject.toml: "%before\n\n[dependency-groups]\ndev = [\"slugs\"]\n"
      uv.lock: "%before\n\n%use heavy"
  own-code-replaces-a-dependency:
    expect: {R5: improved}
    before:
      pyproject.toml: "%use project click=slugs"
      shop/urls.py: |
        from slugs import slugify


        def url_of(product):
            return "/p/" + slugify(product.name)
    after:
      pyproject.toml: {"    \"slugs\",\n": ""}
      shop/urls.py:
        "from slugs import slugify": |-
          import re


          def slugify(text):
              words = re.findall(r"[a-z0-9]+", text.lower())
              return "-".join(words)

  # HS1
  growth-that-breaks-no-rule:
    expect: {HS1: quiet}
    after: *quote
  growth-under-strict:
    expect: {HS1: violated}
    profile: strict
    after: *quote
