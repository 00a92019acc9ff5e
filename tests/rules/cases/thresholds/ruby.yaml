# The format is described in ../../table.py.
cases:
  retries:
    expect: {R9: violated}
    before:
      README.md: ""
    after:
      lib/a.rb: |
        def f(x)
          3.times do
            sleep DELAY
          end
          x.created_at < 30.days.ago
        end
