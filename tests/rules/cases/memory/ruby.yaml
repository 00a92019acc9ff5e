# The format is described in ../../table.py.
cases:
  accessor:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      lib/c.rb: |
        module C
          def self.known
            @known ||= {}
          end
          def self.find(k)
            known[k] ||= load(k)
          end
        end
  fetch:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      lib/c.rb: |
        class C
          def initialize
            @m = {}
          end
          def find(k)
            @m.fetch(k) { @m[k] = load(k) }
          end
        end
