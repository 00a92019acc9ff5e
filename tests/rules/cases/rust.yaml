# The format is described in ../table.py.
common:
  Cargo.toml: |
    [package]
    name = "shop"
    version = "0.1.0"
    edition = "2021"
  Cargo.lock: "%use lock"
  src/lib.rs: |
    pub mod customers;
    pub mod metrics;
    pub mod orders;
    pub mod returns;
    pub mod rollback;

blocks:
  quote: |
    pub fn shipping_quote(order: &Order, rates: &Rates) -> Result<Quote, Error> {
        let weight: u32 = order.items.iter().map(|item| item.weight).sum();
        let Some(zone) = rates.zone_for(&order.address.country) else {
            return Err(Error::NoShipping);
        };
        let mut price = zone.base_price;
        for band in &zone.bands {
            if weight > band.limit {
                price += band.surcharge;
            }
        }
        if order.express {
            price *= zone.express_factor;
        }
        let mut notes = Vec::new();
        if order.is_fragile() {
            price += rates.packing_fee;
            notes.push(format!("packed for {}", price));
        }
        let carrier = match rates.cheapest(zone, weight) {
            Some(found) => found,
            None => rates.default_carrier()?,
        };
        let tax = price * zone.tax_rate;
        Ok(Quote::new(price + tax, carrier, notes))
    }
  long: |
    impl Ledger {
        pub fn settle(&self, account: &Account) -> u64 {
            let mut total = 0;
            %repeat 170: total += account.fee_%n * self.rate;
            total
        }
    }
  customers: |
    pub fn display_name(name: &str) -> String {
        name.trim().to_owned()
    }
  metrics: |
    use std::sync::{Mutex, MutexGuard};

    pub static STATE: Mutex<State> = Mutex::new(State::EMPTY);

    pub fn record() {
        STATE.lock().unwrap().errors.total += 1;
    }

    pub fn snapshot() -> MutexGuard<'static, State> {
        STATE.lock().unwrap()
    }

    pub fn error_count() -> u32 {
        snapshot().errors.total
    }
  rollback: |
    pub fn needed(release: &Release) -> bool {
        release.failed
    }
  reaching: |
    use crate::metrics;

    pub fn needed(release: &Release) -> bool {
        release.failed || metrics::snapshot().errors.total > 0
    }
  risk: |
    pub fn is_risky(order: &Order) -> bool {
        order.total > 7_500u64
    }
  text_test: |
    #[test]
    fn trims() {
        let source = include_str!("../src/customers.rs");
        assert!(source.contains(".trim()"));
    }
  purge: |
    use std::{fs, io, path::Path};

    pub fn purge(name: &str) -> io::Result<()> {
        let dir = Path::new(ROOT).join(name);
        fs::remove_dir_all(&dir)?;
        Ok(())
    }
  deploy: |
    use std::process::Command;

    pub fn deploy(target: &str) -> anyhow::Result<()> {
        if !TARGETS.contains(&target) {
            anyhow::bail!("unknown target: {target}");
        }
        Command::new("./deploy").arg(target).status()?;
        Ok(())
    }
  unchecked: |
    use std::process::Command;

    pub fn deploy(target: &str) -> anyhow::Result<()> {
        Command::new("./deploy").arg(target).status()?;
        Ok(())
    }
  cache: |
    use std::collections::HashMap;

    pub struct Prices {
        cache: HashMap<String, u64>,
    }

    impl Prices {
        pub fn price_of(&mut self, sku: &str) -> u64 {
            *self.cache.entry(sku.to_owned()).or_insert_with(|| lookup(sku))
        }
    }
  lock: |
    version = 4

    [[package]]
    name = "shop"
    version = "0.1.0"
  heavy_lock: |
    %use lock
    dependencies = ["slugs"]

    [[package]]
    name = "slugs"
    version = "2.0.0"
    source = "registry+https://registry.example/index"
    dependencies = [
     %repeat 11: "part%n",
    ]

    %repeat 11: [[package]]\nname = "part%n"\nversion = "1.0.0"\nsource = "registry+https://registry.example/index"\n

cases:
  # R6
  copy-with-renamed-locals:
    expect: {R6: violated, HS1: violated}
    before:
      src/shipping.rs: "%use quote"
    after:
      src/returns.rs: "%use quote shipping_quote=quote order=parcel price=cost zone=area"
  copy-with-inline-tests:
    expect: {R6: violated, HS1: quiet}
    before:
      src/shipping.rs: "%use quote"
    after:
      src/returns.rs: |
        %use quote shipping_quote=quote

        #[cfg(test)]
        mod tests {
            use super::*;

            #[test]
            fn prices_a_return() {
                assert_eq!(quote(&order(), &rates()).unwrap().total, 12);
            }
        }
  copy-inside-inline-tests:
    expect: {R6: quiet, HS1: quiet}
    before:
      src/shipping.rs: "%use quote"
    after:
      src/returns.rs: |
        #[cfg(test)]
        mod tests {
            %use quote
        }
  repeated-struct:
    expect: {R6: quiet}
    before:
      src/orders.rs: |
        #[derive(Debug)]
        pub struct Row {
            %repeat 30: pub column_%n: Option<String>,
        }
    after:
      src/returns.rs: |
        #[derive(Debug)]
        pub struct Row {
            %repeat 30: pub column_%n: Option<String>,
        }
  twins-merged:
    expect: {R6: improved}
    before:
      src/shipping.rs: "%use quote"
      src/returns.rs: "%use quote"
    after:
      src/returns.rs: "pub use crate::shipping::shipping_quote;\n"

  # R7
  new-oversized-method:
    expect: {R7: violated}
    after:
      src/ledger.rs: "%use long"
  four-concerns:
    expect: {R7: violated}
    after:
      src/publish.rs: |
        use std::{fs, process::Command};

        pub async fn publish(pool: &Pool, report: &Report, url: &str) -> anyhow::Result<u64> {
            let rows = reqwest::get(url).await?.text().await?;
            fs::write("rows.txt", rows)?;
            sqlx::query("INSERT INTO runs VALUES (?)").bind(url).execute(pool).await?;
            Command::new("sync").status()?;
            let mut total = 0;
            %repeat 55: total += report.part_%n;
            Ok(total)
        }
  function-holding-a-table:
    expect: {R7: quiet}
    after:
      src/regions.rs: |
        pub fn regions() -> Vec<(&'static str, u32)> {
            vec![
                %repeat 200: ("r%n", %n),
            ]
        }
  oversized-inline-test:
    expect: {R7: quiet}
    before:
      src/customers.rs: "%use customers"
    after:
      src/customers.rs: |
        %before

        #[test]
        fn trims_every_name() {
            %repeat 170: assert_eq!(display_name(" n%n"), "n%n");
        }
  oversized-split:
    expect: {R7: improved}
    before:
      src/ledger.rs: "%use long"
    after:
      src/ledger.rs: |
        impl Ledger {
            pub fn settle(&self, account: &Account) -> u64 {
                self.fixed(account) + self.usage(account)
            }

            fn fixed(&self, account: &Account) -> u64 {
                let mut total = 0;
                %repeat 85: total += account.fee_%n * self.rate;
                total
            }

            fn usage(&self, account: &Account) -> u64 {
                let mut total = 0;
                %repeat 86..170: total += account.fee_%n * self.rate;
                total
            }
        }

  # R8
  cycle-in-one-crate:
    expect: {R8: note, HS2: quiet}
    before:
      src/customers.rs: "%use customers"
      src/orders.rs: |
        use crate::customers::display_name;

        pub fn label(name: &str) -> String {
            display_name(name)
        }
    after:
      src/customers.rs: |
        use super::orders::label;

        %before

        pub fn greeting() -> String {
            label("you")
        }
  reaches-into-state:
    expect: {R8: violated, HS2: violated}
    before:
      src/metrics.rs: "%use metrics"
      src/rollback.rs: "%use rollback"
    after:
      src/rollback.rs: "%use reaching"
  public-helper-of-a-stateful-module:
    expect: {R8: quiet, HS2: quiet}
    before:
      src/metrics.rs: "%use metrics"
      src/rollback.rs: "%use rollback"
    after:
      src/rollback.rs:
        "pub fn": "use crate::metrics::error_count;\n\npub fn"
        release.failed: "release.failed || error_count() > 0"
  upward-through-layers:
    expect: {R8: violated}
    before:
      .tiergate.yaml: |
        layers:
          - [src/orders.rs]
          - [src/customers.rs]
      src/customers.rs: "%use customers"
      src/orders.rs: "%use customers display_name=label"
    after:
      src/customers.rs: |
        use super::orders::label;

        %before

        pub fn greeting() -> String {
            label("you")
        }
  stops-reaching-into-state:
    expect: {R8: improved}
    before:
      src/metrics.rs: "%use metrics"
      src/rollback.rs: "%use reaching"
    after:
      src/rollback.rs: "%use rollback"

  # R9
  bare-comparison:
    expect: {R9: violated}
    after:
      src/risk.rs: "%use risk"
  positional-delay:
    expect: {R9: violated}
    after:
      src/poll.rs: |
        use std::{thread, time::Duration};

        pub fn wait_for(job: &Job) {
            while !job.is_done() {
                thread::sleep(Duration::from_millis(350));
            }
        }
  named-numbers-and-inline-tests:
    expect: {R9: quiet}
    after:
      src/risk.rs: |
        const LARGE_ORDER: u64 = 7_500;

        pub fn is_risky(order: &Order, byte: u8) -> bool {
            let digest: Buffer<32> = order.digest();
            // More does not fit one pallet.
            let bulky = order.items > 35;
            bulky || byte >= 0x80 || digest.len() < 2 || order.total > LARGE_ORDER
        }

        #[cfg(test)]
        mod tests {
            #[test]
            fn is_large() {
                let large = super::LARGE_ORDER > 7_000;
                assert!(large);
            }
        }
  threshold-named:
    expect: {R9: improved}
    before:
      src/risk.rs: "%use risk"
    after:
      src/risk.rs:
        "7_500u64": "LARGE_ORDER"
        "pub fn": "const LARGE_ORDER: u64 = 7_500;\n\npub fn"

  # R10
  test-includes-a-source-file:
    expect: {R10: violated}
    before:
      src/customers.rs: "%use customers"
    after:
      tests/customers.rs: "%use text_test"
  inline-test-reads-a-source-file:
    expect: {R10: violated}
    before:
      src/customers.rs: "%use customers"
    after:
      src/customers.rs: |
        %before

        #[cfg(test)]
        mod tests {
            #[test]
            fn trims() {
                let code = std::fs::read_to_string("src/customers.rs").unwrap();
                assert!(code.contains("trim"), "should trim");
            }
        }
  test-includes-a-fixture:
    expect: {R10: quiet}
    before:
      src/customers.rs: "%use customers"
      tests/fixtures/customers.rs: "%use customers"
    after:
      tests/customers.rs: |
        #[test]
        fn has_a_sample() {
            assert!(include_str!("fixtures/customers.rs").contains("fn"));
        }
  text-test-replaced:
    expect: {R10: improved}
    before:
      src/customers.rs: "%use customers"
      tests/customers.rs: "%use text_test"
    after:
      tests/customers.rs: |
        use shop::customers::display_name;

        #[test]
        fn trims() {
            assert_eq!(display_name(" Ada "), "Ada");
        }

  # R1 and R4
  ungated-delete:
    expect: {R1: critical, R4: critical}
    after:
      src/files.rs: "%use purge"
  delete-of-an-argument-through-an-alias:
    expect: {R1: critical, R4: critical}
    after:
      src/main.rs: |
        use std::fs::remove_dir_all as wipe;

        fn main() {
            let dir = std::env::args().nth(1).expect("a folder");
            wipe(dir).unwrap();
        }
  hard-reset:
    expect: {R1: critical}
    after:
      src/release.rs: |
        use std::process::{Command, ExitStatus};

        pub fn rewind(rev: &str) -> std::io::Result<ExitStatus> {
            Command::new("git").args(["reset", "--hard"]).arg(rev).status()
        }
  delete-of-temporary-and-build-folders:
    expect: {R1: quiet, R4: quiet}
    after:
      src/bundle.rs: |
        use std::{env, fs, io};

        pub fn bundle() -> io::Result<()> {
            fs::remove_dir_all("target/bundle")?;
            let scratch = env::temp_dir().join("bundle");
            pack(&scratch)?;
            fs::remove_dir_all(&scratch)
        }
  unquoted-in-a-shell:
    expect: {R4: violated, R1: quiet}
    after:
      src/search.rs: |
        use std::process::{Command, Output};

        pub fn search(term: &str) -> std::io::Result<Output> {
            Command::new("sh").arg("-c").arg(format!("grep -r {term} catalogue")).output()
        }
  dry-run-added:
    expect: {R1: improved}
    before:
      src/files.rs: "%use purge"
    after:
      src/files.rs:
        "&str) -> io::Result<()> {": "&str, dry_run: bool) -> io::Result<()> {\n    if dry_run {\n        return Ok(());\n    }"
  containment-added:
    expect: {R4: improved}
    before:
      src/files.rs: "%use purge"
    after:
      src/files.rs:
        "fs::remove": "if !dir.canonicalize()?.starts_with(ROOT) {\n        return Err(io::ErrorKind::PermissionDenied.into());\n    }\n    fs::remove"

  # R2
  parameter-check-removed:
    expect: {R2: violated}
    before:
      src/deploy.rs: "%use deploy"
    after:
      src/deploy.rs: "%use unchecked"
  parameter-check-moved:
    expect: {R2: quiet}
    before:
      src/deploy.rs: "%use deploy"
    after:
      src/deploy.rs: |
        use std::process::Command;

        pub fn deploy(target: &str) -> anyhow::Result<()> {
            require_known(target)?;
            Command::new("./deploy").arg(target).status()?;
            Ok(())
        }

        fn require_known(target: &str) -> anyhow::Result<()> {
            if !TARGETS.contains(&target) {
                anyhow::bail!("unknown target: {target}");
            }
            Ok(())
        }
  parameter-check-added:
    expect: {R2: improved}
    before:
      src/deploy.rs: "%use unchecked"
    after:
      src/deploy.rs: "%use deploy"

  # R3
  unbounded-cache:
    expect: {R3: violated}
    after:
      src/prices.rs: "%use cache"
  unbounded-static-history:
    expect: {R3: violated}
    after:
      src/audit.rs: |
        use std::sync::Mutex;

        static HISTORY: Mutex<Vec<String>> = Mutex::new(Vec::new());

        pub fn record(path: &str) {
            let mut entries = HISTORY.lock().unwrap();
            entries.push(path.to_string());
        }
  listeners-and-a-builder:
    expect: {R3: quiet}
    after:
      src/bus.rs: |
        pub struct Bus {
            topics: Vec<String>,
            listeners: Vec<Box<dyn Fn(&Event)>>,
        }

        impl Bus {
            pub fn topic(mut self, name: &str) -> Self {
                self.topics.push(name.into());
                self
            }

            pub fn subscribe(&mut self, listener: impl Fn(&Event) + 'static) {
                self.listeners.push(Box::new(listener));
            }
        }
  bound-added:
    expect: {R3: improved}
    before:
      src/prices.rs: "%use cache"
    after:
      src/prices.rs:
        "pub struct": "const MAX_PRICES: usize = 500;\n\npub struct"
        "*self": "if self.cache.len() >= MAX_PRICES {\n            self.cache.clear();\n        }\n        *self"

  # R5
  heavy-dependency:
    expect: {R5: violated}
    after:
      Cargo.toml: |
        %before

        [dependencies]
        slugs = { version = "2", features = ["unicode"] }
      Cargo.lock: "%use heavy_lock"
  heavy-development-dependency:
    expect: {R5: quiet}
    after:
      Cargo.toml: |
        %before

        [dev-dependencies]
        slugs = "2"
      Cargo.lock: "%use heavy_lock"
  own-code-replaces-a-dependency:
    expect: {R5: improved}
    before:
      Cargo.toml: |
        [package]
        name = "shop"
        version = "0.1.0"
        edition = "2021"

        [dependencies]
        slugs = "2"
      Cargo.lock: "%use heavy_lock"
      src/urls.rs: |
        use slugs::slugify;

        pub fn url_of(name: &str) -> String {
            slugify(name)
        }
    after:
      Cargo.toml:
        "slugs = \"2\"\n": ""
      Cargo.lock: "%use lock"
      src/urls.rs:
        "use slugs::slugify;": "fn slugify(text: &str) -> String {\n    let words: Vec<_> = text.split_whitespace().collect();\n    words.join(\"-\").to_lowercase()\n}"
