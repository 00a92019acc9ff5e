# Edits of the body of `keep`, which has a caller: [what R13 says, before, after].
# In an edit, `;;` starts a new line.
- path: app/drafts.py
  text: "def main():\n    keep(1, 2)\ndef keep(store, draft):\n    %s\n"
  edits:
    - [violated, store.save(draft), "try: store.save(draft);;except Exception as e: _ = e"]
    - [violated, store.save(draft), "try: store.save(draft);;except: pass  # pragma: no cover"]
    - [quiet, store.save(draft), "try: store.save(draft);;except: pass  # noqa - it is optional"]
    - [violated, "try: store.save(draft);;except E:;;  raise", "try: store.save(draft);;except E:;;  # raise;;  pass"]
    - [quiet, "try: store.save(draft);;except E:;;  raise", "try: store.save(draft);;except E:;;  # Saved already.;;  pass"]
    - [violated, store.save(draft), "# store.save(draft);;pass"]
    - [quiet, store.save(draft), "try: os.system(f'docker stop {draft}');;except: pass"]
    - [quiet, store.save(draft), "# Remove the mark.;;try: os.system('xattr -d a b');;except: pass"]
    - [violated, store.save(draft), "# Publish it.;;try: os.system('git push');;except: pass"]
    - [violated, store.save(draft), "# Remove the draft.;;try: store.drop(draft);;except: pass"]
    - [violated, store.save(draft), "raise NotImplementedError;;store.save(draft)"]
    - [violated, store.save(draft), "log.warning('not implemented');;return None"]
    - [violated, store.save(draft), "return {'saved': draft}  # TODO"]
    - [quiet, store.save(draft), "return store.put(draft)  # TODO: retry"]
    - [quiet, store.save(draft), "return main()  # TODO: retry"]
- path: src/drafts.ts
  text: "export const main = () => keep(1, 2)\nasync function keep(store, draft) {\n    %s\n}\n"
  edits:
    - [violated, store.save(draft), "try { store.save(draft) } catch (e) { void e }"]
    - [quiet, store.save(draft), "try { store.save(draft) } catch (e) { void report(e) }"]
    - [violated, store.save(draft), "try { store.save(draft) } catch { /* */ }"]
    - [violated, store.save(draft), store.save(draft).catch(noop)]
    - [quiet, store.save(draft), store.save(draft).catch(report)]
    - [quiet, store.save(draft), "store.save(draft); try { window.localStorage.setItem('a', draft) } catch {}"]
    - [violated, store.save(draft), "try { store.save(draft); localStorage.setItem('a', draft) } catch {}"]
    - [quiet, store.save(draft), "store.save(draft); navigator.clipboard.writeText(draft).catch(() => {})"]
    - [quiet, store.save(draft), "for (const a of draft) { if (a) try { yield JSON.parse(a) } catch {} }"]
    - [violated, store.save(draft), "for (const a of draft) { try { store.save(JSON.parse(a)) } catch {} }"]
    - [quiet, "init()", "// A test may pass a stub.;;init()"]
    - [violated, store.save(draft), return Promise.resolve()]
    - [quiet, store.save(draft), return Promise.resolve(store.save(draft))]
- path: drafts/drafts.go
  text: "package drafts\nfunc Keep(s *Store) (*Draft, []int, error) {\n    d, err := s.Save()\n    %s\n    return d, rest, nil\n}\n"
  edits:
    - [violated, "if err != nil { return nil, rest, err }", "if err != nil { return nil, rest, nil }"]
    - [violated, "if err != nil { return nil, nil, ErrSave }", "if err != nil { return &Draft{}, nil, nil }"]
    - [quiet, "if err != nil { return nil, rest, err }", "if err != nil { return s.Spare(), rest, nil }"]
    - [violated, "if err != nil { return nil, rest, err }", "_ = err"]
    - [quiet, "use(err)", "if err != nil { return nil, rest, nil }"]
- path: src/drafts.rs
  text: "fn main() { keep(1); }\nfn keep(s: &Store) -> Result<(), E> {\n    %s\n}\n"
  edits:
    - [violated, "s.save().context(\"a\")?; Ok(())", "s.save().unwrap_or_default(); Ok(())"]
    - [quiet, "s.save()?; Ok(())", "s.save().context(\"a\")?; Ok(())"]
    - [quiet, "s.mirror()?; Ok(())", "a(); ;;// The mirror is optional,;;// as the draft is saved.;;let m = s.m(); ;;if m.on() { let _ = s.mirror(); };;Ok(())"]
    - [violated, "s.mirror()?; Ok(())", "a(); ;;// Now the mirror.;;let m = s.m(); ;;if m.on() { let _ = s.mirror(); };;Ok(())"]
    - [violated, "s.mirror()?; Ok(())", "// The log is optional.;;a(); ;;if s.on() { let _ = s.mirror(); };;Ok(())"]
    - [violated, "match s.save() { Ok(d) => a(d), Err(e) => return Err(e) }; b()", "match s.save() { Ok(d) => a(d), Err(_) => return Ok(()) }; b()"]
    - [quiet, "b()", "match s.save() { Ok(d) => a(d), Err(_) => return Ok(()) }; b()"]
    - [violated, "s.save()", "Ok(())"]
    - [violated, "s.save()", "unimplemented!()"]
- path: src/Drafts.java
  text: "class Drafts {\n  void main() { keep(null); }\n  List<Draft> keep(Store s) {\n    %s\n  }\n}\n"
  edits:
    - [violated, "return s.all();", "// TODO;;return new ArrayList<>();"]
    - [quiet, "return s.all();", "// TODO;;return new ArrayList<>(s.all());"]
    - [violated, "s.save(); return a;", "s.save().exceptionally(e -> null); return a;"]
- path: lib/drafts.rb
  text: "def keep(store)\n    %s\nend\n"
  edits:
    - [violated, "store.save;;rescue IOError;;raise", "store.save;;rescue IOError;;nil"]
    - [violated, store.save, "suppress(Exception) { store.save }"]
    - [quiet, store.save, "suppress(IOError) { store.save }"]
