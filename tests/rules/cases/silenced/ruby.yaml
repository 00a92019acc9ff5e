cases:
  blanket-added:
    expect:
      R12: violated
    before:
      lib/totals.rb: |
        def total(order)
          order.sum
        end
    after:
      lib/totals.rb: |
        def total(order)
          order.sum # rubocop:disable all
        end
  blanket-lifted:
    expect:
      R12: improved
    before:
      lib/totals.rb: |
        def total(order)
          order.sum # rubocop:disable all
        end
    after:
      lib/totals.rb: |
        def total(order)
          order.sum
        end
  narrow-or-explained:
    expect:
      R12: quiet
    before:
      lib/totals.rb: |
        def total(order)
          order.sum
        end
    after:
      lib/totals.rb: |
        def total(order)
          order.sum # rubocop:disable Rails/Sum
        end
