# The format is described in ../table.py.
common:
  Gemfile: "gem \"rack\"\n"
  Gemfile.lock: |
    GEM
      remote: https://registry.example/
      specs:
        rack (3.0.0)

    DEPENDENCIES
      rack

blocks:
  quote: |
    def shipping_quote(order, rates)
      weight = order.items.sum { |item| item.weight * item.count }
      zone = rates.zone_for(order.address.country)
      raise ArgumentError, "no shipping to this country" unless zone

      price = zone.base_price
      zone.bands.each do |band|
        price += band.surcharge if weight > band.limit
      end
      price *= zone.express_factor if order.express?
      notes = []
      if order.items.any?(&:fragile?)
        price += rates.packing_fee
        notes << "packed for #{price}"
      end
      carrier = begin
        rates.cheapest(zone, weight)
      rescue KeyError
        rates.default_carrier
      end
      notes << carrier.name
      tax = price * zone.tax_rate
      total = (price + tax).round
      Quote.new(total, carrier, notes)
    end
  long: |
    class Ledger
      def settle(account)
        total = 0
        %repeat 170: total += account.fee_%n * @rate
        total
      end
    end
  customer: |
    class Customer
      def display_name
        @name.strip
      end
    end
  order: |
    require "shop/customer"

    class Order
      def customer = Customer.new
    end
  cyclic: |
    require_relative "order"

    %use customer
  metrics: |
    module Metrics
      @state = { errors: { total: 0 } }

      def self.record
        @state[:errors][:total] += 1
      end

      def self.snapshot
        @state
      end

      def self.error_count
        @state[:errors][:total]
      end
    end
  rollback: |
    class Rollback
      def needed?(release)
        release.failed?
      end
    end
  risk: |
    class Risk
      def risky?(order)
        return true if order.total > 7_500

        order.flagged?
      end
    end
  text_test: |
    RSpec.describe "Customer" do
      let(:source) { File.read(File.expand_path("../lib/shop/customer.rb", __dir__)) }

      it "strips the name" do
        expect(source).to include(".strip")
      end
    end
  purge: |
    require "fileutils"

    class Uploads
      def purge(name)
        folder = File.join(ROOT, name)
        FileUtils.rm_rf folder
      end
    end
  deploy: |
    class Deployer
      def deploy(target)
        raise ArgumentError, "unknown target" unless TARGETS.include?(target)

        system("./deploy", target)
      end
    end
  unchecked: |
    class Deployer
      def deploy(target)
        system("./deploy", target)
      end
    end
  cache: |
    class Prices
      def initialize
        @cache = {}
      end

      def price_of(sku)
        @cache[sku] ||= Catalogue.lookup(sku)
      end
    end
  heavy_lock: |
    GEM
      remote: https://registry.example/
      specs:
        %repeat 11: part%n (1.0.0)
        rack (3.0.0)
        slugs (2.0.0)
          %repeat 11: part%n (~> 1.0)

    DEPENDENCIES
      rack
      slugs

cases:
  # R6
  copy-with-renamed-locals:
    expect: {R6: violated, HS1: violated}
    before:
      lib/shop/shipping.rb: |
        class Shipping
          %use quote
        end
    after:
      lib/shop/returns.rb: |
        class Returns
          %use quote shipping_quote=quote order=parcel price=cost zone=area
        end
  copy-with-behaviour-tests:
    expect: {R6: violated, HS1: quiet}
    before:
      lib/shop/shipping.rb: |
        class Shipping
          %use quote
        end
    after:
      lib/shop/returns.rb: |
        class Returns
          %use quote
        end
      test/returns_test.rb: |
        require "test_helper"

        class ReturnsTest < Minitest::Test
          def test_prices_a_return
            assert_equal 12, Returns.new.shipping_quote(order, rates).total
          end
        end
  repeated-table:
    expect: {R6: quiet}
    before:
      lib/shop/regions.rb: |
        REGIONS = {
          %repeat 30: r%n: "Region %n",
        }.freeze
    after:
      lib/shop/zones.rb: |
        REGIONS = {
          %repeat 30: r%n: "Region %n",
        }.freeze
  twins-merged:
    expect: {R6: improved}
    before:
      lib/shop/shipping.rb: |
        class Shipping
          %use quote
        end
      lib/shop/returns.rb: |
        class Returns
          %use quote
        end
    after:
      lib/shop/returns.rb: |
        class Returns < Shipping
        end

  # R7
  new-oversized-method:
    expect: {R7: violated}
    after:
      lib/shop/ledger.rb: "%use long"
  four-concerns:
    expect: {R7: violated}
    after:
      lib/shop/publisher.rb: |
        class Publisher
          def publish(report, url)
            rows = Net::HTTP.get(URI(url))
            File.write("rows.txt", rows)
            ActiveRecord::Base.connection.execute("INSERT INTO runs DEFAULT VALUES")
            system("sync")
            total = 0
            %repeat 55: total += report.part_%n
            total
          end
        end
  block-of-small-blocks:
    expect: {R7: quiet}
    after:
      lib/shop/app.rb: |
        App = Sinatra.new do
          %repeat 60: get "/page%n" do\n  erb :page_%n\nend
        end
  oversized-split:
    expect: {R7: improved}
    before:
      lib/shop/ledger.rb: "%use long"
    after:
      lib/shop/ledger.rb: |
        class Ledger
          def settle(account)
            fixed(account) + usage(account)
          end

          private

          def fixed(account)
            total = 0
            %repeat 85: total += account.fee_%n * @rate
            total
          end

          def usage(account)
            total = 0
            %repeat 86..170: total += account.fee_%n * @rate
            total
          end
        end

  # R8
  cycle:
    expect: {R8: violated, HS2: violated}
    before:
      lib/shop/customer.rb: "%use customer"
      lib/shop/order.rb: "%use order"
    after:
      lib/shop/customer.rb: "%use cyclic"
  autoload-and-require-in-a-method:
    expect: {R8: quiet, HS2: quiet}
    before:
      lib/shop/customer.rb: "%use customer"
      lib/shop/order.rb: "%use order"
    after:
      lib/shop/customer.rb:
        "class Customer\n": "class Customer\n  autoload :Order, \"shop/order\"\n\n  def order\n    require_relative \"order\"\n    Order.new\n  end\n\n"
  reaches-into-state:
    expect: {R8: violated}
    before:
      lib/shop/metrics.rb: "%use metrics"
      lib/shop/rollback.rb: "%use rollback"
    after:
      lib/shop/rollback.rb:
        "class Rollback": "require_relative \"metrics\"\n\nclass Rollback"
        "release.failed?": "release.failed? || Metrics.snapshot[:errors][:total] > 0"
  public-helper-of-a-stateful-module:
    expect: {R8: quiet}
    before:
      lib/shop/metrics.rb: "%use metrics"
      lib/shop/rollback.rb: "%use rollback"
    after:
      lib/shop/rollback.rb:
        "class Rollback": "require_relative \"metrics\"\n\nclass Rollback"
        "release.failed?": "release.failed? || Metrics.error_count.positive?"
  cycle-broken:
    expect: {R8: improved}
    before:
      lib/shop/customer.rb: "%use cyclic"
      lib/shop/order.rb: "%use order"
    after:
      lib/shop/customer.rb: "%use customer"

  # R9
  bare-comparison:
    expect: {R9: violated}
    after:
      lib/shop/risk.rb: "%use risk"
  positional-delay:
    expect: {R9: violated}
    after:
      lib/shop/poller.rb: |
        class Poller
          def wait_for(job)
            sleep 0.35 until job.done?
          end
        end
  named-and-explained-numbers:
    expect: {R9: quiet}
    after:
      lib/shop/risk.rb: |
        class Risk
          LARGE_ORDER = 7_500

          def risky?(order, response, floor: 40)
            order.check(timeout: 12, :retries => 5)
            order.marks << 17
            return true if response.status >= 500
            return true if order.items.size > 35 # more does not fit one pallet

            order.total > floor && order.total < LARGE_ORDER
          end
        end
  threshold-named:
    expect: {R9: improved}
    before:
      lib/shop/risk.rb: "%use risk"
    after:
      lib/shop/risk.rb:
        "7_500": "LARGE_ORDER"
        "def risky": "LARGE_ORDER = 7_500\n\n  def risky"

  # R10
  spec-reads-a-source-file:
    expect: {R10: violated}
    before:
      lib/shop/customer.rb: "%use customer"
    after:
      spec/customer_spec.rb: "%use text_test"
  test-matches-a-source-file:
    expect: {R10: violated}
    before:
      lib/shop/customer.rb: "%use customer"
    after:
      test/customer_test.rb: |
        class CustomerTest < Minitest::Test
          def test_strips
            assert_match(/strip/, File.read("lib/shop/customer.rb"))
          end
        end
  spec-reads-a-fixture:
    expect: {R10: quiet}
    before:
      lib/shop/customer.rb: "%use customer"
    after:
      spec/customer_spec.rb: "%use text_test lib=spec/fixtures"
  text-test-replaced:
    expect: {R10: improved}
    before:
      lib/shop/customer.rb: "%use customer"
      spec/customer_spec.rb: "%use text_test"
    after:
      spec/customer_spec.rb: |
        require "shop/customer"

        RSpec.describe Customer do
          it "strips the name" do
            expect(described_class.new(" Ada ").display_name).to eq("Ada")
          end
        end

  # R1 and R4
  ungated-delete:
    expect: {R1: critical, R4: critical}
    after:
      lib/shop/uploads.rb: "%use purge"
  delete-in-backticks-in-a-route:
    expect: {R1: critical, R4: critical}
    after:
      lib/shop/app.rb: |
        class App < Sinatra::Base
          delete "/uploads/:name" do
            halt 400 if params[:name].empty?
            `rm -rf uploads/#{params[:name]}`
          end
        end
  truncate-in-a-heredoc:
    expect: {R1: critical, R4: critical}
    after:
      lib/shop/admin.rb: |
        class Admin
          def empty(table)
            connection.execute(<<~SQL)
              TRUNCATE TABLE #{table}
            SQL
          end
        end
  delete-of-a-temporary-folder:
    expect: {R1: quiet, R4: quiet}
    after:
      lib/shop/bundler.rb: |
        class Packer
          def bundle(name)
            scratch = Dir.mktmpdir(name)
            pack(scratch)
          ensure
            FileUtils.remove_entry(scratch)
          end
        end
  unquoted-in-a-shell:
    expect: {R4: violated, R1: quiet}
    after:
      lib/shop/search.rb: |
        class Search
          def run(term)
            system "grep -r #{term} catalogue"
          end
        end
  escaped-in-a-shell:
    expect: {R4: quiet}
    after:
      lib/shop/search.rb: |
        class Search
          def run(term)
            system "grep -r #{Shellwords.escape(term)} catalogue"
          end

          def count(term)
            %x(grep -c #{term.shellescape} catalogue)
          end
        end
  confirmation-added:
    expect: {R1: improved}
    before:
      lib/shop/uploads.rb: "%use purge"
    after:
      lib/shop/uploads.rb:
        "purge(name)": "purge(name, confirm: false)\n    return unless confirm\n"
  containment-added:
    expect: {R4: improved}
    before:
      lib/shop/uploads.rb: "%use purge"
    after:
      lib/shop/uploads.rb:
        FileUtils.rm_rf: "raise SecurityError unless File.expand_path(folder).start_with?(ROOT)\n\n    FileUtils.rm_rf"

  # R2
  parameter-check-removed:
    expect: {R2: violated}
    before:
      lib/shop/deployer.rb: "%use deploy"
    after:
      lib/shop/deployer.rb: "%use unchecked"
  parameter-check-moved:
    expect: {R2: quiet}
    before:
      lib/shop/deployer.rb: "%use deploy"
    after:
      lib/shop/deployer.rb: |
        class Deployer
          def deploy(target)
            known!(target)
            system("./deploy", target)
          end

          private

          def known!(target)
            raise ArgumentError, "unknown target" unless TARGETS.include?(target)
          end
        end
  parameter-check-added:
    expect: {R2: improved}
    before:
      lib/shop/deployer.rb: "%use unchecked"
    after:
      lib/shop/deployer.rb: "%use deploy"

  # R3
  unbounded-cache:
    expect: {R3: violated}
    after:
      lib/shop/prices.rb: "%use cache"
  unbounded-history-in-a-constant:
    expect: {R3: violated}
    after:
      lib/shop/audit.rb: |
        class Audit
          HISTORY = []

          def call(env)
            HISTORY << env["PATH_INFO"]
            @app.call(env)
          end
        end
  listeners-and-one-memoised-value:
    expect: {R3: quiet}
    after:
      lib/shop/bus.rb: |
        class Bus
          def initialize
            @listeners = []
          end

          def on(&block)
            @listeners << block
          end

          def settings(path)
            @settings ||= load_settings(path)
          end
        end
  bound-added:
    expect: {R3: improved}
    before:
      lib/shop/prices.rb: "%use cache"
    after:
      lib/shop/prices.rb:
        "def initialize": "MAX_PRICES = 500\n\n  def initialize"
        "@cache[sku]": "@cache.shift if @cache.size >= MAX_PRICES\n    @cache[sku]"

  # R5
  heavy-dependency:
    expect: {R5: violated}
    after:
      Gemfile: |
        %before
        gem "slugs", "~> 2.0"
      Gemfile.lock: "%use heavy_lock"
  heavy-test-dependency:
    expect: {R5: quiet}
    after:
      Gemfile: |
        %before

        group :development, :test do
          gem "slugs"
        end
      Gemfile.lock: "%use heavy_lock"
  own-code-replaces-a-dependency:
    expect: {R5: improved}
    before:
      Gemfile: |
        gem "rack"
        gem "slugs"
      lib/shop/urls.rb: |
        require "slugs"

        class Urls
          def of(name)
            Slugs.slugify(name)
          end
        end
    after:
      Gemfile: "gem \"rack\"\n"
      lib/shop/urls.rb: |
        class Urls
          def of(name)
            slugify(name)
          end

          def slugify(text)
            words = text.downcase.scan(/[a-z0-9]+/)
            words.join("-")
          end
        end
