cases:
  blanket-added:
    expect:
      R12: violated
    before:
      src/main/java/shop/Order.java: |
        package shop;

        class Order {
          private java.util.List lines;
        }
    after:
      src/main/java/shop/Order.java: |
        package shop;

        class Order {
          @SuppressWarnings("all")
          private java.util.List lines;
        }
  blanket-lifted:
    expect:
      R12: improved
    before:
      src/main/java/shop/Order.java: |
        package shop;

        class Order {
          @SuppressWarnings("all")
          private java.util.List lines;
        }
    after:
      src/main/java/shop/Order.java: |
        package shop;

        class Order {
          private java.util.List lines;
        }
  narrow-or-explained:
    expect:
      R12: quiet
    before:
      src/main/java/shop/Order.java: |
        package shop;

        class Order {
          private java.util.List lines;
        }
    after:
      src/main/java/shop/Order.java: |
        package shop;

        class Order {
          @SuppressWarnings("rawtypes")
          private java.util.List lines;
        }
