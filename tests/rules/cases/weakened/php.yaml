# The format is described in ../../table.py.
common:
  src/rates.php: |
    <?php
    function postage($grams) { return $grams; }
  tests/RatesTest.php: |
    <?php
    class RatesTest extends TestCase {
      /** @test */
      function byWeight() { $this->assertSame(5, postage(5)); }
      function testFree() { $this->markTestSkipped(); $this->assertSame(0, postage(0)); }
    }

cases:
  switched-off:
    expect: {R11: violated}
    after:
      tests/RatesTest.php: {"  /** @test */\n": ""}
  skip-lifted:
    expect: {R11: improved}
    after:
      tests/RatesTest.php: {"$this->markTestSkipped(); ": ""}
  marked-by-an-attribute:
    expect: {R11: quiet}
    after:
      tests/RatesTest.php: {"/** @test */": "#[Test]"}
  leaves-with-its-code:
    expect: {R11: quiet}
    after: {src/rates.php: null, tests/RatesTest.php: null}
