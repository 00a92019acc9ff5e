cases:
  guard-turned-round:
    expect: {R6: borderline}
    before:
      a.go: |
        package shop

        func Restock(shelves []Shelf, log Log) {
        	%repeat 8: log.Open%n(len(shelves))
        	for _, shelf := range shelves {
        		if shelf.Count == 0 || shelf.Closed {
        			continue
        		}
        		%repeat 8: shelf.Fill%n(log.Clock)
        	}
        	%repeat 8: log.Close%n(len(shelves))
        }
    after:
      b.go: |
        package shop

        func Refill(shelves []Shelf, log Log) {
        	%repeat 8: log.Open%n(len(shelves))
        	for _, shelf := range shelves {
        		if shelf.Count != 0 && !shelf.Closed {
        			%repeat 8: shelf.Fill%n(log.Clock)
        		}
        	}
        	%repeat 8: log.Close%n(len(shelves))
        }
  one-more-result-in-every-return:
    expect: {R6: violated}
    before:
      a.go: |
        package shop

        func Save(db DB, o Order) (err error) {
        	%repeat 9: if err = db.Put%n(o.ID, o.Part%n); err != nil {\n  return err\n}
        	return
        }
    after:
      b.go: |
        package shop

        func Store(db DB, o Order) (n int, err error) {
        	%repeat 9: if err = db.Put%n(o.ID, o.Part%n); err != nil {\n  return 0, err\n}
        	return
        }
  methods-that-only-forward:
    expect: {R6: quiet}
    before:
      a/a.go: &wrapper |
        package shop

        %repeat 10: func (s *Store) Get%n(id string) error {\n  return s.inner.Get%n(id)\n}
    after: {b/b.go: *wrapper}
  one-twin-only-panics:
    expect: {R6: quiet}
    before: {a/a.go: &twin "package shop\n\n%use quote", b/b.go: *twin}
    after:
      b/b.go: |
        package shop

        func ShippingQuote(order *Order, rates Rates) (Quote, error) {
        	panic("later")
        }
