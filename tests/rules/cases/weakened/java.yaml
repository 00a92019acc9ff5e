# The format is described in ../../table.py.
common:
  src/main/java/post/Rates.java: |
    package post;
    class Rates { static int postage(int grams) { return grams; } }
  src/test/java/post/RatesTest.java: |
    package post;
    class RatesTest {
      @Test void byWeight() { assertEquals(5, Rates.postage(5)); }
      @Ignore @Test void free() { assertEquals(0, Rates.postage(0)); }
    }

cases:
  switched-off:
    expect: {R11: violated}
    after:
      src/test/java/post/RatesTest.java: {"class RatesTest": "@Disabled\nclass RatesTest"}
  skip-lifted:
    expect: {R11: improved}
    after:
      src/test/java/post/RatesTest.java: {"@Ignore ": ""}
  run-on-one-platform:
    expect: {R11: quiet}
    after:
      src/test/java/post/RatesTest.java: {"class RatesTest": "@EnabledOnOs(LINUX)\nclass RatesTest"}
  leaves-with-its-code:
    expect: {R11: quiet}
    after: {src/main/java/post/Rates.java: null, src/test/java/post/RatesTest.java: null}
