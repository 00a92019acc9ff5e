# The format is described in ../table.py. This file covers CommonJS and JSX; see also TypeScript's.
common:
  package.json: '{"name": "shop", "dependencies": {"express": "^4.0.0"}}'

blocks:
  fill: |
    exports.fill = function (form, user) {
      var filled = form.clone();
      %repeat 24: filled.set('field%n', user.value%n);
      return filled;
    };
  page: |
    export default function Page({ account }) {
      const rows = [];
      %repeat 170: if (account.shows%n) rows.push(<Row value={account.fee%n} />);
      return <table>{rows}</table>;
    }
  customers: |
    function displayName(customer) {
      return customer.name.trim();
    }

    module.exports = { displayName };
  purge: |
    const fs = require('fs');

    module.exports = function purge(folder, done) {
      fs.rm(folder, { recursive: true }, done);
    };
  cache: |
    var prices = Object.create(null);

    exports.priceOf = function (sku, catalogue) {
      return prices[sku] || (prices[sku] = catalogue.lookup(sku));
    };

cases:
  copy-with-renamed-locals:
    expect: {R6: violated, HS1: violated}
    before: &fill {lib/form.js: "%use fill"}
    after: {lib/profile.cjs: "%use fill filled=copy user=person"}
  moved-to-another-file:
    expect: {R6: quiet, HS1: quiet}
    before: {lib/form.js: "%use customers\n%use fill"}
    after: {lib/form.js: "%use customers", lib/profile.js: "%use fill"}
  twins-merged:
    expect: {R6: improved}
    before: {<<: *fill, lib/profile.js: "%use fill"}
    after: {lib/profile.js: "exports.fill = require('./form').fill;\n"}

  oversized-component:
    expect: {R7: violated}
    after: &page {src/Page.jsx: "%use page"}
  module-closure:
    expect: {R7: quiet}
    after:
      lib/widget.js: |
        (function (root) {
          'use strict';
          %repeat 60: root.show%n = function (node) {\n  return node.part%n();\n};
        })(this);
  component-split:
    expect: {R7: improved}
    before: *page
    after:
      src/Page.jsx: |
        function Fixed({ account }) {
          const rows = [];
          %repeat 85: if (account.shows%n) rows.push(<Row value={account.fee%n} />);
          return rows;
        }

        function Usage({ account }) {
          const rows = [];
          %repeat 86..170: if (account.shows%n) rows.push(<Row value={account.fee%n} />);
          return rows;
        }

        export default function Page({ account }) {
          return <table><Fixed account={account} /><Usage account={account} /></table>;
        }

  cycle-by-require:
    expect: {R8: violated, HS2: violated}
    before: &one_way
      lib/customers.js: "%use customers"
      lib/orders/index.js: &orders |
        const { displayName } = require('../customers');

        exports.label = (order) => displayName(order.customer);
    after:
      lib/customers.js: &cyclic "var orders = require('./orders');\n\n%use customers\nmodule.exports.label = orders.label;\n"
  require-inside-a-function:
    expect: {R8: quiet, HS2: quiet}
    before: *one_way
    after:
      lib/customers.js: "%before\nmodule.exports.label = (order) => require('./orders').label(order);\n"
  cycle-broken:
    expect: {R8: improved}
    before: {lib/customers.js: *cyclic, lib/orders/index.js: *orders}
    after: &customers {lib/customers.js: "%use customers"}

  bare-number-in-flow-typed-code:
    expect: {R9: violated}
    after: &bare
      src/risk.js: |
        // @flow

        type Order = {| +total: number, note?: ?string |};

        export function isRisky(order: Order): boolean {
          return order.total > 750;
        }
  number-as-a-property:
    expect: {R9: quiet}
    after: {src/Toast.jsx: "export const Toast = () => <Snackbar timeout={4000} width={320} />;\n"}
  threshold-named:
    expect: {R9: improved}
    before: *bare
    after: {src/risk.js: {"750": LARGE_ORDER, "export": "const LARGE_ORDER = 750;\n\nexport"}}

  test-reads-a-resolved-module:
    expect: {R10: violated}
    before: *customers
    after: &text_test
      test/customers.js: |
        var assert = require('assert');
        var fs = require('fs');

        it('trims', function () {
          var code = fs.readFileSync(require.resolve('../lib/customers'), 'utf8');
          assert(/trim\(/.test(code));
        });
  test-reads-a-fixture:
    expect: {R10: quiet}
    before: *customers
    after:
      test/customers.js: |
        const { readFileSync } = require('fs');

        it('has a sample', () => {
          expect(readFileSync(__dirname + '/fixtures/customers.js', 'utf8')).to.include('Ada');
        });
  text-test-replaced:
    expect: {R10: improved}
    before: {<<: [*customers, *text_test]}
    after:
      test/customers.js: |
        var assert = require('assert');
        var customers = require('../lib/customers');

        it('trims', function () {
          assert.strictEqual(customers.displayName({ name: ' Ada' }), 'Ada');
        });

  ungated-delete:
    expect: {R1: critical, R4: critical}
    after: &purge {lib/purge.js: "%use purge"}
  delete-in-a-shell-by-a-destructured-alias:
    expect: {R1: critical, R4: critical}
    after:
      bin/tidy.js: |
        #!/usr/bin/env node
        const { execSync: run } = require('child_process');

        const [folder] = process.argv.slice(2);
        run('rm -rf ' + folder);
  delete-of-the-build-folder:
    expect: {R1: quiet, R4: quiet}
    after: {scripts/clean.js: "require('fs').rmSync('build', { recursive: true, force: true });\n"}
  confirmation-and-allowlist-added:
    expect: {R1: improved, R4: improved, R2: improved}
    before: *purge
    after: &guarded
      lib/purge.js: |
        const fs = require('fs');

        const ALLOWED = ['exports', 'uploads'];

        module.exports = function purge(folder, done, confirmed) {
          if (ALLOWED.indexOf(folder) === -1) throw new Error('not allowed');
          if (confirmed !== true) throw new Error('not confirmed');
          fs.rm(folder, { recursive: true }, done);
        };
  parameter-checks-removed:
    expect: {R2: violated}
    before: *guarded
    after: *purge
  check-reworded:
    expect: {R2: quiet}
    before: *guarded
    after: {lib/purge.js: {"ALLOWED.indexOf(folder) === -1": "!ALLOWED.includes(folder)"}}

  unbounded-cache:
    expect: {R3: violated}
    after: &cache {lib/prices.js: "%use cache"}
  listeners-on-a-prototype:
    expect: {R3: quiet}
    after:
      lib/bus.js: |
        function Bus() {
          this.listeners = [];
        }

        Bus.prototype.on = function (fn) {
          this.listeners.push(fn);
        };
  bound-added:
    expect: {R3: improved}
    before: *cache
    after:
      lib/prices.js:
        "var prices": "var MAX_PRICES = 500;\nvar prices"
        "  return": "  var known = Object.keys(prices);\n  if (known.length >= MAX_PRICES) delete prices[known[0]];\n  return"

  heavy-dependency:
    expect: {R5: violated}
    before: &light
      yarn.lock: |
        # yarn lockfile v1

        express@^4.0.0:
          version "4.0.0"
    after:
      package.json: &slugs '{"name": "shop", "dependencies": {"express": "^4.0.0", "slugs": "^2.0.0"}}'
      yarn.lock: |
        %before

        %repeat 11: part%n@^1.0.0:\n  version "1.0.0"\n

        slugs@^2.0.0:
          version "2.0.0"
          dependencies:
            %repeat 11: part%n "^1.0.0"
  light-dependency:
    expect: {R5: quiet}
    before: *light
    after: {package.json: *slugs, yarn.lock: "%before\n\nslugs@^2.0.0:\n  version \"2.0.0\"\n"}
  own-code-replaces-a-dependency:
    expect: {R5: improved}
    before:
      package.json: *slugs
      lib/urls.js: "const slugify = require('slugs');\n\nexports.urlOf = (name) => slugify(name);\n"
    after:
      package.json: {', "slugs": "^2.0.0"': ""}
      lib/urls.js:
        "const slugify = require('slugs');": |-
          function slugify(text) {
            const words = text.toLowerCase().split(/\W+/);
            return words.filter(Boolean).join('-');
          }
