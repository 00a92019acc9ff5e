title: bounded memory
tier: 4
weights: {violated: 15, improved: -10}
what: >-
  A new cache or history lives across calls, is filled from run-time input, and nothing ever evicts
  from it or caps it. An expiry time that deletes nothing is no bound. These do not count:
  registries, lists of listeners, caches whose keys come from a closed set or from the environment,
  and the collections of a maintenance script or of an object that lives for one job.
why: It grows for as long as the process runs, and fails in production long after the tests pass.
fix: Cap its size or evict old entries, for instance with an LRU cache or a bounded queue.
tradeoff: Time may be saved, and it is paid for with memory that has no upper bound.
questions:
  - How many distinct entries can it hold in a long-running process?
  - Has the speed-up been measured?
settled_by: A bound on its size, and E4 (--bench-before and --bench-after) to show that it pays.
---
improved_by: Bounding a cache or history that had no bound.
fires:
  about: Every query ever seen stays in memory.
  decision: REVIEW
  after:
    app/search.py: |
      _results = {}


      def search(index, query):
          if query not in _results:
              _results[query] = index.find(query)
          return _results[query]
quiet:
  about: The oldest entry leaves when the cache is full.
  after:
    app/search.py: |
      MAX_RESULTS = 1000
      _results = {}


      def search(index, query):
          if query not in _results:
              if len(_results) >= MAX_RESULTS:
                  del _results[next(iter(_results))]
              _results[query] = index.find(query)
          return _results[query]
