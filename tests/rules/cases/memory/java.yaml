# The format is described in ../../table.py.
cases:
  constructor:
    expect: {R3: quiet}
    before:
      README.md: ""
    after:
      src/main/java/a/C.java: |
        package a;
        class C { private final List<F> all = new ArrayList<>(); static final C ONE = new C(1);
          C(int s) { all.add(make(s)); more(s); }
          private void more(int s) { all.add(make(s)); } }
  compute:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      src/main/java/a/C.java: |
        package a;
        class C { private final Map<String, P> m = new ConcurrentHashMap<>();
          P get(String k) { return m.computeIfAbsent(k, P::compile); } }
  keyed-by-an-enum:
    expect: {R3: quiet}
    after:
      src/main/java/a/C.java: |
        package a;
        class C { enum Size { S, L }
          static final Map<Size, P> m = new HashMap<>();
          static P get(Size k) { return m.computeIfAbsent(k, P::load); } }
  memo-of-one-job:
    expect: {R3: quiet}
    after:
      src/main/java/a/C.java: |
        package a;
        class C { private final Map<String, P> m = new HashMap<>();
          P get(String k) { return m.computeIfAbsent(k, P::compile); } }
        class Job { int run(String k) { C c = new C(); return c.get(k).size(); } }
