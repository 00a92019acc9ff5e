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
  removed-outside-the-impl:
    expect: {R3: quiet}
    after:
      src/c.rs: |
        pub struct Desk { forms: HashMap<String, Form> }
        impl Desk {
            pub fn new() -> Self { Self { forms: HashMap::new() } }
            pub fn form(&mut self, id: String) -> &mut Form { self.forms.entry(id.clone()).or_insert_with(|| load(id)) }
        }
        pub fn file(desk: &mut Desk, id: &str) { desk.forms.remove(id); }
