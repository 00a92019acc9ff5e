# The format is described in ../table.py.
common:
  build.gradle: |
    dependencies {
        implementation "org.example:json:1.0"
    }
  gradle.lockfile: "org.example:json:1.0=compileClasspath,runtimeClasspath\n"

blocks:
  quote: |
    public Quote shippingQuote(Order order, Rates rates) throws ShippingException {
        int weight = order.items().stream().mapToInt(item -> item.weight()).sum();
        Zone zone = rates.zoneFor(order.address().country());
        if (zone == null) {
            throw new ShippingException("no shipping to this country");
        }
        long price = zone.basePrice();
        for (Band band : zone.bands()) {
            if (weight > band.limit()) {
                price += band.surcharge();
            }
        }
        if (order.isExpress()) {
            price *= zone.expressFactor();
        }
        var notes = new Notes();
        if (order.isFragile()) {
            price += rates.packingFee();
            notes.add("fragile");
        }
        Carrier carrier = rates.cheapest(zone, weight).orElseGet(rates::defaultCarrier);
        notes.add(carrier.name());
        long tax = price * zone.taxRate();
        return new Quote(price + tax, carrier, notes);
    }
  long: |
    package com.example.shop;

    public class Ledger {
        long settle(Account account) {
            long total = 0;
            %repeat 170: total += account.getFee%n() * rate;
            return total;
        }
    }
  names: |
    package com.example.customers;

    public class Names {
        public static String display(String name) {
            return name.strip();
        }
    }
  labels: |
    package com.example.orders;

    import com.example.customers.Names;

    public class Labels {
        public static String of(String name) {
            return "for " + Names.display(name);
        }
    }
  greeting: |
    package com.example.customers;

    import static com.example.orders.Labels.of;

    public class Greeting {
        String text(String name) {
            return of(name);
        }
    }
  metrics: |
    package com.example.metrics;

    public class Metrics {
        private static final State STATE = new State();

        public static void record() {
            STATE.errors.total++;
        }

        public static State snapshot() {
            return STATE;
        }

        public static int errorCount() {
            return STATE.errors.total;
        }
    }
  rollback: |
    package com.example.shop;

    public class Rollback {
        boolean needed(Release release) {
            return release.failed();
        }
    }
  risk: |
    package com.example.shop;

    public class Risk {
        boolean isRisky(Order order) {
            return order.total() > 7_500L;
        }
    }
  text_test: |
    package com.example.customers;

    import static org.junit.jupiter.api.Assertions.assertTrue;
    import java.nio.file.*;
    import org.junit.jupiter.api.Test;

    public class NamesTest {
        @Test
        void strips() throws Exception {
            String source = Files.readString(Path.of("src/main/java/com/example/customers/Names.java"));
            assertTrue(source.contains("strip()"));
        }
    }
  purge: |
    package com.example.shop;

    import java.io.File;
    import java.io.IOException;
    import org.apache.commons.io.FileUtils;

    public class Uploads {
        public void purge(String name) throws IOException {
            File folder = new File(ROOT, name);
            FileUtils.deleteDirectory(folder);
        }
    }
  deploy: |
    package com.example.shop;

    public class Deployer {
        public Process deploy(String target) throws Exception {
            if (!TARGETS.contains(target)) {
                throw new IllegalArgumentException("unknown target: " + target);
            }
            return new ProcessBuilder("./deploy", target).start();
        }
    }
  unchecked: |
    package com.example.shop;

    public class Deployer {
        public Process deploy(String target) throws Exception {
            return new ProcessBuilder("./deploy", target).start();
        }
    }
  cache: |
    package com.example.shop;

    import java.util.Map;
    import java.util.concurrent.ConcurrentHashMap;

    public class Prices {
        private static final Map<String, Long> CACHE = new ConcurrentHashMap<>();

        public long priceOf(String sku) {
            return CACHE.computeIfAbsent(sku, Catalogue::lookup);
        }
    }

cases:
  # R6
  copy-with-renamed-locals:
    expect: {R6: violated, HS1: violated}
    before:
      src/main/java/com/example/shop/Shipping.java: |
        package com.example.shop;

        public class Shipping {
            %use quote
        }
    after:
      src/main/java/com/example/shop/Returns.java: |
        package com.example.shop;

        public class Returns {
            %use quote shippingQuote=quote order=parcel price=cost zone=area
        }
  copy-with-behaviour-tests:
    expect: {R6: violated, HS1: quiet}
    before:
      src/main/java/com/example/shop/Shipping.java: |
        package com.example.shop;

        public class Shipping {
            %use quote
        }
    after:
      src/main/java/com/example/shop/Returns.java: |
        package com.example.shop;

        public class Returns {
            %use quote
        }
      src/test/java/com/example/shop/ReturnsTest.java: |
        package com.example.shop;

        import static com.google.common.truth.Truth.assertThat;
        import org.junit.Test;

        public class ReturnsTest {
            @Test
            public void pricesAReturn() throws Exception {
                assertThat(new Returns().shippingQuote(ORDER, RATES).total()).isEqualTo(12);
            }
        }
  repeated-imports-and-interface:
    expect: {R6: quiet}
    before:
      src/main/java/com/example/shop/Reader.java: |
        package com.example.shop;

        %repeat 25: import org.parts.Part%n;

        interface Reader {
            %repeat 25: void visit(Part%n part);
        }
    after:
      src/main/java/com/example/shop/Writer.java: |
        package com.example.shop;

        %repeat 25: import org.parts.Part%n;

        interface Writer {
            %repeat 25: void visit(Part%n part);
        }
  twins-merged:
    expect: {R6: improved}
    before:
      src/main/java/com/example/shop/Shipping.java: |
        package com.example.shop;

        public class Shipping {
            %use quote
        }
      src/main/java/com/example/shop/Returns.java: |
        package com.example.shop;

        public class Returns {
            %use quote
        }
    after:
      src/main/java/com/example/shop/Returns.java: |
        package com.example.shop;

        public class Returns extends Shipping {}

  # R7
  new-oversized-method:
    expect: {R7: violated}
    after:
      src/main/java/com/example/shop/Ledger.java: "%use long"
  four-concerns:
    expect: {R7: violated}
    after:
      src/main/java/com/example/shop/Publisher.java: |
        package com.example.shop;

        import java.net.URI;
        import java.net.http.*;
        import java.nio.file.Files;
        import java.nio.file.Path;
        import java.sql.DriverManager;

        public class Publisher {
            long publish(Report report, String address) throws Exception {
                var request = HttpRequest.newBuilder(URI.create(address)).build();
                var response = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
                Files.writeString(Path.of("rows.txt"), response.body());
                try (var connection = DriverManager.getConnection(DATABASE)) {
                    connection.prepareStatement("INSERT INTO runs DEFAULT VALUES").executeUpdate();
                }
                new ProcessBuilder("sync").start();
                long total = 0;
                %repeat 55: total += report.part%n();
                return total;
            }
        }
  factory-of-an-anonymous-class:
    expect: {R7: quiet}
    after:
      src/main/java/com/example/shop/Visitors.java: |
        package com.example.shop;

        public class Visitors {
            static Visitor printer(Out out) {
                return new Visitor() {
                    %repeat 45: @Override\npublic void visit(Part%n part) {\n    out.show%n(part);\n}
                };
            }
        }
  oversized-split:
    expect: {R7: improved}
    before:
      src/main/java/com/example/shop/Ledger.java: "%use long"
    after:
      src/main/java/com/example/shop/Ledger.java: |
        package com.example.shop;

        public class Ledger {
            long settle(Account account) {
                return fixed(account) + usage(account);
            }

            private long fixed(Account account) {
                long total = 0;
                %repeat 85: total += account.getFee%n() * rate;
                return total;
            }

            private long usage(Account account) {
                long total = 0;
                %repeat 86..170: total += account.getFee%n() * rate;
                return total;
            }
        }

  # R8
  cycle-between-packages:
    expect: {R8: violated, HS2: violated}
    before:
      src/main/java/com/example/customers/Names.java: "%use names"
      src/main/java/com/example/orders/Labels.java: "%use labels"
    after:
      src/main/java/com/example/customers/Greeting.java: "%use greeting"
  cycle-with-a-package-of-its-own:
    expect: {R8: note, HS2: quiet}
    before:
      src/main/java/com/example/App.java: "package com.example;"
      src/main/java/com/example/customers/Names.java: "%use names"
      src/main/java/com/example/customers/orders/Labels.java: "%use labels orders=customers.orders"
    after: &greeting_from_inside
      src/main/java/com/example/customers/Greeting.java: "%use greeting orders=customers.orders"
  cycle-with-the-root-package:
    expect: {R8: violated}
    before:
      src/main/java/com/example/customers/Names.java: "%use names"
      src/main/java/com/example/customers/orders/Labels.java: "%use labels orders=customers.orders"
    after: *greeting_from_inside
  another-import-the-same-way:
    expect: {R8: quiet, HS2: quiet}
    before:
      src/main/java/com/example/customers/Names.java: "%use names"
      src/main/java/com/example/orders/Labels.java: "%use labels"
    after:
      src/main/java/com/example/orders/Invoices.java: "%use labels Labels=Invoices"
  internal-package-of-another:
    expect: {R8: violated}
    before:
      src/main/java/com/example/bank/internal/Cards.java: |
        package com.example.bank.internal;

        public class Cards {
            public static void mask() {}
        }
    after:
      src/main/java/com/example/shop/Receipt.java: |
        package com.example.shop;

        import com.example.bank.internal.Cards;

        public class Receipt {
            void print() {
                Cards.mask();
            }
        }
  reaches-into-state:
    expect: {R8: violated}
    before:
      src/main/java/com/example/metrics/Metrics.java: "%use metrics"
      src/main/java/com/example/shop/Rollback.java: "%use rollback"
    after:
      src/main/java/com/example/shop/Rollback.java:
        "public class": "import com.example.metrics.Metrics;\n\npublic class"
        "release.failed()": "release.failed() || Metrics.snapshot().errors.total > 0"
  public-helper-of-a-stateful-class:
    expect: {R8: quiet}
    before:
      src/main/java/com/example/metrics/Metrics.java: "%use metrics"
      src/main/java/com/example/shop/Rollback.java: "%use rollback"
    after:
      src/main/java/com/example/shop/Rollback.java:
        "public class": "import com.example.metrics.Metrics;\n\npublic class"
        "release.failed()": "release.failed() || Metrics.errorCount() > 0"
  cycle-broken:
    expect: {R8: improved}
    before:
      src/main/java/com/example/customers/Names.java: "%use names"
      src/main/java/com/example/orders/Labels.java: "%use labels"
      src/main/java/com/example/customers/Greeting.java: "%use greeting"
    after:
      src/main/java/com/example/customers/Greeting.java: |
        package com.example.customers;

        public class Greeting {
            String text(String name) {
                return "for " + name;
            }
        }

  # R9
  bare-comparison:
    expect: {R9: violated}
    after:
      src/main/java/com/example/shop/Risk.java: "%use risk"
  positional-delay:
    expect: {R9: violated}
    after:
      src/main/java/com/example/shop/Poller.java: |
        package com.example.shop;

        public class Poller {
            void waitFor(Job job) throws InterruptedException {
                while (!job.isDone()) {
                    Thread.sleep(350);
                }
            }
        }
  named-and-explained-numbers:
    expect: {R9: quiet}
    after:
      src/main/java/com/example/shop/Risk.java: |
        package com.example.shop;

        public class Risk {
            private static final long LARGE_ORDER = 7_500L;

            @Retryable(maxAttempts = 5)
            boolean isRisky(Order order, Response response, char c) {
                if (response.statusCode() >= 500 || c < 0x20) {
                    return true;
                }
                // More does not fit one pallet.
                boolean bulky = order.items().size() > 35;
                return bulky || order.total() > LARGE_ORDER;
            }
        }
  threshold-named:
    expect: {R9: improved}
    before:
      src/main/java/com/example/shop/Risk.java: "%use risk"
    after:
      src/main/java/com/example/shop/Risk.java:
        "7_500L": "LARGE_ORDER"
        boolean: "private static final long LARGE_ORDER = 7_500L;\n\n    boolean"

  # R10
  test-reads-a-source-file:
    expect: {R10: violated}
    before:
      src/main/java/com/example/customers/Names.java: "%use names"
    after:
      src/test/java/com/example/customers/NamesTest.java: "%use text_test"
  test-reads-a-resource:
    expect: {R10: quiet}
    before:
      src/main/java/com/example/customers/Names.java: "%use names"
    after:
      src/test/java/com/example/customers/NamesTest.java: "%use text_test main=test/resources"
  text-test-replaced:
    expect: {R10: improved}
    before:
      src/main/java/com/example/customers/Names.java: "%use names"
      src/test/java/com/example/customers/NamesTest.java: "%use text_test"
    after:
      src/test/java/com/example/customers/NamesTest.java: |
        package com.example.customers;

        import static org.junit.jupiter.api.Assertions.assertEquals;
        import org.junit.jupiter.api.Test;

        public class NamesTest {
            @Test
            void strips() {
                assertEquals("Ada", Names.display(" Ada "));
            }
        }

  # R1 and R4
  ungated-delete:
    expect: {R1: critical, R4: critical}
    after:
      src/main/java/com/example/shop/Uploads.java: "%use purge"
  delete-by-walking:
    expect: {R1: critical, R4: critical}
    after:
      src/main/java/com/example/shop/Tidy.java: |
        package com.example.shop;

        import java.io.File;
        import java.nio.file.*;
        import java.util.Comparator;

        public class Tidy {
            public static void main(String[] args) throws Exception {
                try (var paths = Files.walk(Paths.get(args[0]))) {
                    paths.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
                }
            }
        }
  drop-of-a-named-table:
    expect: {R1: critical, R4: critical}
    after:
      src/main/java/com/example/shop/Admin.java: |
        package com.example.shop;

        import java.sql.SQLException;
        import java.sql.Statement;

        public class Admin {
            public void drop(@RequestParam String table) throws SQLException {
                try (Statement statement = connection.createStatement()) {
                    statement.executeUpdate(String.format("DROP TABLE %s", table));
                }
            }
        }
  delete-of-a-temporary-folder:
    expect: {R1: quiet, R4: quiet}
    after:
      src/main/java/com/example/shop/Bundler.java: |
        package com.example.shop;

        import java.nio.file.Files;
        import java.nio.file.Path;
        import org.apache.commons.io.FileUtils;

        public class Bundler {
            public void bundle(String name) throws Exception {
                Path scratch = Files.createTempDirectory(name);
                try {
                    pack(scratch);
                } finally {
                    FileUtils.deleteDirectory(scratch.toFile());
                }
            }
        }
  unquoted-in-a-shell:
    expect: {R4: violated, R1: quiet}
    after:
      src/main/java/com/example/shop/Search.java: |
        package com.example.shop;

        public class Search {
            public Process search(String term) throws Exception {
                return new ProcessBuilder("bash", "-c", "grep -r " + term + " catalogue").start();
            }
        }
  confirmation-added:
    expect: {R1: improved}
    before:
      src/main/java/com/example/shop/Uploads.java: "%use purge"
    after:
      src/main/java/com/example/shop/Uploads.java:
        "name) throws IOException {": "name, boolean confirmed) throws IOException {\n        if (!confirmed) throw new IllegalStateException(\"not confirmed\");"
  containment-added:
    expect: {R4: improved}
    before:
      src/main/java/com/example/shop/Uploads.java: "%use purge"
    after:
      src/main/java/com/example/shop/Uploads.java:
        FileUtils.delete: "if (!folder.getCanonicalPath().startsWith(ROOT)) {\n            throw new SecurityException(name);\n        }\n        FileUtils.delete"

  # R2
  parameter-check-removed:
    expect: {R2: violated}
    before:
      src/main/java/com/example/shop/Deployer.java: "%use deploy"
    after:
      src/main/java/com/example/shop/Deployer.java: "%use unchecked"
  parameter-check-moved:
    expect: {R2: quiet}
    before:
      src/main/java/com/example/shop/Deployer.java: "%use deploy"
    after:
      src/main/java/com/example/shop/Deployer.java: |
        package com.example.shop;

        public class Deployer {
            public Process deploy(String target) throws Exception {
                requireKnown(target);
                return new ProcessBuilder("./deploy", target).start();
            }

            private static void requireKnown(String target) {
                if (!TARGETS.contains(target)) {
                    throw new IllegalArgumentException("unknown target: " + target);
                }
            }
        }
  parameter-check-added:
    expect: {R2: improved}
    before:
      src/main/java/com/example/shop/Deployer.java: "%use unchecked"
    after:
      src/main/java/com/example/shop/Deployer.java: "%use deploy"

  # R3
  unbounded-cache:
    expect: {R3: violated}
    after:
      src/main/java/com/example/shop/Prices.java: "%use cache"
  unbounded-history-in-a-field:
    expect: {R3: violated}
    after:
      src/main/java/com/example/shop/Audit.java: |
        package com.example.shop;

        import java.util.*;

        public class Audit {
            private final List<String> history = new ArrayList<>();

            public void record(Request request) {
                this.history.add(request.path());
            }
        }
  listeners-and-a-capped-cache:
    expect: {R3: quiet}
    after:
      src/main/java/com/example/shop/Prices.java: |
        package com.example.shop;

        import java.util.*;

        public class Prices {
            private static final int MAX_PRICES = 500;
            private final List<PriceListener> listeners = new ArrayList<>();
            private final Map<String, Long> cache = new LinkedHashMap<>() {
                @Override
                protected boolean removeEldestEntry(Map.Entry<String, Long> eldest) {
                    return size() > MAX_PRICES;
                }
            };

            public void addListener(PriceListener listener) {
                listeners.add(listener);
            }

            public long priceOf(String sku) {
                return cache.computeIfAbsent(sku, Catalogue::lookup);
            }
        }
  bound-added:
    expect: {R3: improved}
    before:
      src/main/java/com/example/shop/Prices.java: "%use cache"
    after:
      src/main/java/com/example/shop/Prices.java:
        "private static": "private static final int MAX_PRICES = 500;\n    private static"
        "return CACHE": "if (CACHE.size() >= MAX_PRICES) CACHE.clear();\n        return CACHE"

  # R5
  heavy-dependency:
    expect: {R5: violated}
    after:
      build.gradle:
        "}": "    implementation \"org.example:slugs:2.0\"\n}"
      gradle.lockfile: |
        %before
        %repeat 11: org.example:part%n:1.0=runtimeClasspath
        org.example:slugs:2.0=compileClasspath,runtimeClasspath
  heavy-test-dependency:
    expect: {R5: quiet}
    after:
      build.gradle:
        "}": "    testImplementation \"org.example:slugs:2.0\"\n}"
      gradle.lockfile: |
        %before
        %repeat 11: org.example:part%n:1.0=testRuntimeClasspath
        org.example:slugs:2.0=testCompileClasspath,testRuntimeClasspath
  own-code-replaces-a-dependency:
    expect: {R5: improved}
    before:
      build.gradle: |
        dependencies {
            implementation "org.example:slugs:2.0"
        }
      src/main/java/com/example/shop/Urls.java: |
        package com.example.shop;

        import org.example.slugs.Slugs;

        public class Urls {
            String of(String name) {
                return Slugs.slugify(name);
            }
        }
    after:
      build.gradle: "dependencies {}\n"
      src/main/java/com/example/shop/Urls.java: |
        package com.example.shop;

        public class Urls {
            String of(String name) {
                return slugify(name);
            }

            private static String slugify(String text) {
                String[] words = text.toLowerCase().split(" ");
                return String.join("-", words);
            }
        }
