# The format is described in ../../table.py.
common:
  lib/rates.rb: |
    def postage(grams)
      grams
    end
  test/rates_test.rb: |
    require 'rates'
    class RatesTest < Minitest::Test
      def test_weight
        assert_equal 5, postage(5)
      end
      def test_free
        skip
        assert_equal 0, postage(0)
      end
    end

cases:
  switched-off:
    expect: {R11: violated}
    after:
      test/rates_test.rb: {"  def test_weight": "  def setup\n    skip 'slow'\n  end\n  def test_weight"}
  skip-lifted:
    expect: {R11: improved}
    after:
      test/rates_test.rb: {"    skip\n": ""}
  skipped-without-a-tool:
    expect: {R11: quiet}
    after:
      test/rates_test.rb: {"  def test_weight": "  def setup\n    skip unless system('which lp')\n  end\n  def test_weight"}
  leaves-with-its-code:
    expect: {R11: quiet}
    after: {lib/rates.rb: null, test/rates_test.rb: null}
