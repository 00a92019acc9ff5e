# The format is described in ../../table.py.
cases:
  once-lock:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      src/c.rs: |
        fn known() -> &'static Mutex<HashMap<String, u32>> { static M: OnceLock<Mutex<HashMap<String, u32>>> = OnceLock::new(); M.get_or_init(|| Mutex::new(HashMap::new())) }
        pub fn find(k: &str) -> u32 { let mut m = known().lock().unwrap(); *m.entry(k.to_string()).or_insert_with(|| load(k)) }
