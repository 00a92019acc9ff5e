# The format is described in ../table.py.
common:
  composer.json: |
    {
        "require": { "php": ">=8.1" },
        "autoload": { "psr-4": { "Shop\\": "src/" } }
    }
  composer.lock: '{"packages": [], "packages-dev": []}'

blocks:
  quote: |
    public function shippingQuote(Order $order, Rates $rates): Quote
    {
        $weight = array_sum(array_map(fn ($item) => $item->weight, $order->items));
        $zone = $rates->zoneFor($order->address->country);
        if ($zone === null) {
            throw new ShippingException('no shipping to this country');
        }
        $price = $zone->basePrice;
        foreach ($zone->bands as $band) {
            if ($weight > $band->limit) {
                $price += $band->surcharge;
            }
        }
        if ($order->express) {
            $price *= $zone->expressFactor;
        }
        $notes = [];
        if ($order->isFragile()) {
            $price += $rates->packingFee;
            $notes[] = "packed for $price";
        }
        $carrier = $rates->cheapest($zone, $weight) ?? $rates->defaultCarrier;
        $tax = $price * $zone->taxRate;
        return new Quote($price + $tax, $carrier, $notes);
    }
  long: |
    <?php

    namespace Shop;

    class Ledger
    {
        public function settle(Account $account): int
        {
            $total = 0;
            %repeat 170: $total += $account->fee%n * $this->rate;
            return $total;
        }
    }
  names: |
    <?php

    namespace Shop\Customers;

    class Names
    {
        public static function display(string $name): string
        {
            return trim($name);
        }
    }
  labels: |
    <?php

    namespace Shop\Orders;

    use Shop\Customers\Names;

    class Labels
    {
        public static function of(string $name): string
        {
            return Names::display($name);
        }
    }
  metrics: |
    <?php

    namespace Shop\Stats;

    class Metrics
    {
        private static array $state = ['errors' => ['total' => 0]];

        public static function record(): void
        {
            self::$state['errors']['total']++;
        }

        public static function snapshot(): array
        {
            return self::$state;
        }

        public static function errorCount(): int
        {
            return self::$state['errors']['total'];
        }
    }
  rollback: |
    <?php

    namespace Shop;

    class Rollback
    {
        public function needed(Release $release): bool
        {
            return $release->failed;
        }
    }
  risk: |
    <?php

    namespace Shop;

    class Risk
    {
        public function isRisky(Order $order): bool
        {
            return $order->total > 7_500;
        }
    }
  text_test: |
    <?php

    namespace Shop\Tests;

    use PHPUnit\Framework\TestCase;

    class NamesTest extends TestCase
    {
        public function testTrims(): void
        {
            $source = file_get_contents(__DIR__ . '/../src/Customers/Names.php');
            $this->assertStringContainsString('trim(', $source);
        }
    }
  purge: |
    <?php

    namespace Shop;

    class Uploads
    {
        public function purge(string $name): void
        {
            $folder = self::ROOT . '/' . $name;
            exec('rm -rf ' . escapeshellarg($folder));
        }
    }
  deploy: |
    <?php

    namespace Shop;

    class Deployer
    {
        public function deploy(string $target): void
        {
            if (!in_array($target, self::TARGETS, true)) {
                throw new \InvalidArgumentException("unknown target: $target");
            }
            passthru('./deploy ' . escapeshellarg($target));
        }
    }
  unchecked: |
    <?php

    namespace Shop;

    class Deployer
    {
        public function deploy(string $target): void
        {
            passthru('./deploy ' . escapeshellarg($target));
        }
    }
  cache: |
    <?php

    namespace Shop;

    class Prices
    {
        private static array $cache = [];

        public function priceOf(string $sku): int
        {
            return self::$cache[$sku] ??= Catalogue::lookup($sku);
        }
    }
  heavy: |
    {
        "name": "acme/slugs",
        "version": "2.0.0",
        "require": {
            %repeat 11: "acme/part%n": "^1.0",
            "php": ">=8.1"
        }
    },
    %repeat 10: { "name": "acme/part%n", "version": "1.0.0" },
    { "name": "acme/part11", "version": "1.0.0" }

cases:
  # R6
  copy-with-renamed-locals:
    expect: {R6: violated, HS1: violated}
    before:
      src/Shipping.php: |
        <?php

        namespace Shop;

        class Shipping
        {
            %use quote
        }
    after:
      src/Returns.php: |
        <?php

        namespace Shop;

        class Returns
        {
            %use quote shippingQuote=quote order=parcel price=cost zone=area
        }
  copy-with-behaviour-tests:
    expect: {R6: violated, HS1: quiet}
    before:
      src/Shipping.php: |
        <?php

        namespace Shop;

        class Shipping
        {
            %use quote
        }
    after:
      src/Returns.php: |
        <?php

        namespace Shop;

        class Returns
        {
            %use quote
        }
      tests/ReturnsTest.php: |
        <?php

        namespace Shop\Tests;

        use PHPUnit\Framework\Attributes\Test;
        use PHPUnit\Framework\TestCase;
        use Shop\Returns;

        class ReturnsTest extends TestCase
        {
            #[Test]
            public function pricesAReturn(): void
            {
                self::assertSame(12, (new Returns())->shippingQuote(order(), rates())->total);
            }
        }
  repeated-table:
    expect: {R6: quiet}
    before:
      config/regions.php: |
        <?php

        return [
            %repeat 30: 'r%n' => 'Region %n',
        ];
    after:
      config/zones.php: |
        <?php

        return [
            %repeat 30: 'r%n' => 'Region %n',
        ];
  twins-merged:
    expect: {R6: improved}
    before:
      src/Shipping.php: |
        <?php

        namespace Shop;

        class Shipping
        {
            %use quote
        }
      src/Returns.php: |
        <?php

        namespace Shop;

        class Returns
        {
            %use quote
        }
    after:
      src/Returns.php: |
        <?php

        namespace Shop;

        class Returns extends Shipping {}

  # R7
  new-oversized-method:
    expect: {R7: violated}
    after:
      src/Ledger.php: "%use long"
  four-concerns:
    expect: {R7: violated}
    after:
      src/Publisher.php: |
        <?php

        namespace Shop;

        class Publisher
        {
            public function publish(\PDO $pdo, Report $report, string $url): int
            {
                $rows = curl_exec(curl_init($url));
                file_put_contents('rows.txt', $rows);
                $pdo->prepare('INSERT INTO runs VALUES (?)')->execute([$url]);
                shell_exec('sync');
                $total = 0;
                %repeat 55: $total += $report->part%n;
                return $total;
            }
        }
  closure-of-small-routes:
    expect: {R7: quiet}
    after:
      app/routes.php: |
        <?php

        return function (App $app) {
            %repeat 60: $app->get('/page%n', function ($request) {\n    return render('page%n', $request);\n});
        };
  oversized-split:
    expect: {R7: improved}
    before:
      src/Ledger.php: "%use long"
    after:
      src/Ledger.php: |
        <?php

        namespace Shop;

        class Ledger
        {
            public function settle(Account $account): int
            {
                return $this->fixed($account) + $this->usage($account);
            }

            private function fixed(Account $account): int
            {
                $total = 0;
                %repeat 85: $total += $account->fee%n * $this->rate;
                return $total;
            }

            private function usage(Account $account): int
            {
                $total = 0;
                %repeat 86..170: $total += $account->fee%n * $this->rate;
                return $total;
            }
        }

  # R8
  cycle-by-require:
    expect: {R8: violated, HS2: violated}
    before:
      lib/orders.php: |
        <?php

        require_once __DIR__ . '/customers.php';
      lib/customers.php: |
        <?php

        const GUEST = 'guest';
    after:
      lib/customers.php:
        const: "require_once __DIR__ . '/orders.php';\n\nconst"
  use-for-a-type-only:
    expect: {R8: quiet, HS2: quiet}
    before:
      src/Customers/Names.php: "%use names"
      src/Orders/Labels.php: "%use labels"
    after:
      src/Customers/Names.php:
        "class Names\n{": "use Shop\\Orders\\Labels;\n\nclass Names\n{\n    private ?Labels $labels = null;\n"
  reaches-into-state:
    expect: {R8: violated}
    before:
      src/Stats/Metrics.php: "%use metrics"
      src/Rollback.php: "%use rollback"
    after:
      src/Rollback.php:
        "class Rollback": "use Shop\\Stats\\Metrics;\n\nclass Rollback"
        "$release->failed": "$release->failed || Metrics::snapshot()['errors']['total'] > 0"
  public-helper-of-a-stateful-class:
    expect: {R8: quiet}
    before:
      src/Stats/Metrics.php: "%use metrics"
      src/Rollback.php: "%use rollback"
    after:
      src/Rollback.php:
        "class Rollback": "use Shop\\Stats\\Metrics;\n\nclass Rollback"
        "$release->failed": "$release->failed || Metrics::errorCount() > 0"
  cycle-broken:
    expect: {R8: improved}
    before:
      lib/orders.php: |
        <?php

        require_once __DIR__ . '/customers.php';
      lib/customers.php: |
        <?php

        require_once __DIR__ . '/orders.php';
    after:
      lib/customers.php: |
        <?php

        const GUEST = 'guest';

  # R9
  bare-comparison:
    expect: {R9: violated}
    after:
      src/Risk.php: "%use risk"
  positional-delay:
    expect: {R9: violated}
    after:
      src/Poller.php: |
        <?php

        namespace Shop;

        class Poller
        {
            public function waitFor(Job $job): void
            {
                while (!$job->isDone()) {
                    usleep(350000);
                }
            }
        }
  named-and-explained-numbers:
    expect: {R9: quiet}
    after:
      src/Risk.php: |
        <?php

        namespace Shop;

        class Risk
        {
            private const LARGE_ORDER = 7_500;

            public function isRisky(Order $order, Response $response, int $floor = 40): bool
            {
                $order->check(['retries' => 5], timeout: 12);
                if ($response->getStatusCode() >= 500 || PHP_VERSION_ID < 80100) {
                    return true;
                }
                # More does not fit one pallet.
                $bulky = count($order->items) > 35;
                return $bulky || ($order->total > $floor && $order->total < self::LARGE_ORDER);
            }
        }
  threshold-named:
    expect: {R9: improved}
    before:
      src/Risk.php: "%use risk"
    after:
      src/Risk.php:
        "7_500": "self::LARGE_ORDER"
        "public function": "private const LARGE_ORDER = 7_500;\n\n    public function"

  # R10
  test-reads-a-source-file:
    expect: {R10: violated}
    before:
      src/Customers/Names.php: "%use names"
    after:
      tests/NamesTest.php: "%use text_test"
  test-finds-the-source-by-reflection:
    expect: {R10: violated}
    before:
      src/Customers/Names.php: "%use names"
    after:
      tests/NamesTest.php: |
        <?php

        use Shop\Customers\Names;

        it('trims', function () {
            $file = (new ReflectionClass(Names::class))->getFileName();
            expect(file_get_contents($file))->toContain('trim(');
        });
  test-reads-a-fixture:
    expect: {R10: quiet}
    before:
      src/Customers/Names.php: "%use names"
    after:
      tests/NamesTest.php: "%use text_test src=tests/Fixtures"
  text-test-replaced:
    expect: {R10: improved}
    before:
      src/Customers/Names.php: "%use names"
      tests/NamesTest.php: "%use text_test"
    after:
      tests/NamesTest.php: |
        <?php

        namespace Shop\Tests;

        use PHPUnit\Framework\TestCase;
        use Shop\Customers\Names;

        class NamesTest extends TestCase
        {
            public function testTrims(): void
            {
                $this->assertSame('Ada', Names::display(' Ada '));
            }
        }

  # R1 and R4
  ungated-delete:
    expect: {R1: critical, R4: critical}
    after:
      src/Uploads.php: "%use purge"
  delete-through-a-facade:
    expect: {R1: critical, R4: critical}
    after:
      src/UploadController.php: |
        <?php

        namespace Shop;

        use Illuminate\Http\Request;
        use Illuminate\Support\Facades\File;

        class UploadController
        {
            public function destroy(Request $request): void
            {
                File::deleteDirectory(storage_path($request->input('folder')));
            }
        }
  drop-of-a-table-from-the-query-string:
    expect: {R1: critical, R4: critical}
    after:
      public/admin.php: |
        <?php

        $table = $_GET['table'] ?? '';
        if (empty($table)) {
            exit;
        }
        $pdo->exec("DROP TABLE `{$table}`");
  delete-of-a-temporary-folder:
    expect: {R1: quiet, R4: quiet}
    after:
      src/Bundler.php: |
        <?php

        namespace Shop;

        class Bundler
        {
            public function bundle(): void
            {
                $scratch = sys_get_temp_dir() . '/' . uniqid('bundle');
                $this->pack($scratch);
                exec('rm -rf ' . escapeshellarg($scratch));
            }
        }
  unquoted-in-a-shell:
    expect: {R4: violated, R1: quiet}
    after:
      src/Search.php: |
        <?php

        namespace Shop;

        class Search
        {
            public function run(string $term): string
            {
                return shell_exec("grep -r $term catalogue");
            }
        }
  confirmation-added:
    expect: {R1: improved}
    before:
      src/Uploads.php: "%use purge"
    after:
      src/Uploads.php:
        "$name): void\n    {": "$name, bool $confirmed = false): void\n    {\n        if (!$confirmed) {\n            throw new \\LogicException('not confirmed');\n        }"
  containment-added:
    expect: {R4: improved}
    before:
      src/Uploads.php: "%use purge"
    after:
      src/Uploads.php:
        "exec(": "if (!str_starts_with(realpath($folder), self::ROOT)) {\n            throw new \\DomainException($name);\n        }\n        exec("

  # R2
  parameter-check-removed:
    expect: {R2: violated}
    before:
      src/Deployer.php: "%use deploy"
    after:
      src/Deployer.php: "%use unchecked"
  parameter-check-moved:
    expect: {R2: quiet}
    before:
      src/Deployer.php: "%use deploy"
    after:
      src/Deployer.php: |
        <?php

        namespace Shop;

        class Deployer
        {
            public function deploy(string $target): void
            {
                $this->requireKnown($target);
                passthru('./deploy ' . escapeshellarg($target));
            }

            private function requireKnown(string $target): void
            {
                if (!in_array($target, self::TARGETS, true)) {
                    throw new \InvalidArgumentException("unknown target: $target");
                }
            }
        }
  parameter-check-added:
    expect: {R2: improved}
    before:
      src/Deployer.php: "%use unchecked"
    after:
      src/Deployer.php: "%use deploy"

  # R3
  unbounded-cache:
    expect: {R3: violated}
    after:
      src/Prices.php: "%use cache"
  unbounded-history-in-a-property:
    expect: {R3: violated}
    after:
      src/Audit.php: |
        <?php

        namespace Shop;

        class Audit
        {
            private array $history = [];

            public function record(Request $request): void
            {
                $this->history[] = $request->getUri();
            }
        }
  listeners:
    expect: {R3: quiet}
    after:
      src/Bus.php: |
        <?php

        namespace Shop;

        class Bus
        {
            private array $listeners = [];

            public function on(string $event, callable $listener): void
            {
                $this->listeners[$event][] = $listener;
            }
        }
  bound-added:
    expect: {R3: improved}
    before:
      src/Prices.php: "%use cache"
    after:
      src/Prices.php:
        "private static": "private const MAX_PRICES = 500;\n    private static"
        "return self": "if (count(self::$cache) >= self::MAX_PRICES) {\n            array_shift(self::$cache);\n        }\n        return self"

  # R5
  heavy-dependency:
    expect: {R5: violated}
    after:
      composer.json:
        '">=8.1"': '">=8.1", "acme/slugs": "^2.0"'
      composer.lock: |
        {
            "packages": [
                %use heavy
            ],
            "packages-dev": []
        }
  heavy-development-dependency:
    expect: {R5: quiet}
    after:
      composer.json:
        '"autoload"': "\"require-dev\": { \"acme/slugs\": \"^2.0\" },\n    \"autoload\""
      composer.lock: |
        {
            "packages": [],
            "packages-dev": [
                %use heavy
            ]
        }
  own-code-replaces-a-dependency:
    expect: {R5: improved}
    before:
      composer.json: '{"require": {"php": ">=8.1", "acme/slugs": "^2.0"}}'
      src/Urls.php: |
        <?php

        namespace Shop;

        use Acme\Slugs\Slugs;

        class Urls
        {
            public function of(string $name): string
            {
                return Slugs::slugify($name);
            }
        }
    after:
      composer.json: '{"require": {"php": ">=8.1"}}'
      src/Urls.php: |
        <?php

        namespace Shop;

        class Urls
        {
            public function of(string $name): string
            {
                return self::slugify($name);
            }

            private static function slugify(string $text): string
            {
                return implode('-', str_word_count(strtolower($text), 1));
            }
        }
