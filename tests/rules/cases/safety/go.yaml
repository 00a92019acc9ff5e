cases:
  containment-by-a-relative-path:
    expect: {R1: violated, R4: quiet}
    after:
      app/work.go: |
        package app

        import (
        	"errors"
        	"os"
        	"path/filepath"
        	"strings"
        )

        func Wipe(root, n string) error {
        	abs, err := filepath.Abs(filepath.Join(root, n))
        	if err != nil { return err }
        	rel, err := filepath.Rel(root, abs)
        	if err != nil || strings.HasPrefix(rel, "..") { return errors.New("out") }
        	return os.RemoveAll(abs)
        }

  guard-that-returns-an-error:
    expect: {R1: violated, R4: quiet}
    after:
      app/work.go: |
        package app

        import (
        	"fmt"
        	"os"
        	"path/filepath"
        	"strings"
        )

        func zz(p string) error {
        	if !strings.HasPrefix(filepath.Clean(p), "/srv/") { return fmt.Errorf("x %s", p) }
        	return nil
        }

        func Wipe(n string) error {
        	if err := zz(n); err != nil { return err }
        	return os.RemoveAll(n)
        }

  denylist-that-returns-an-error:
    expect: {R1: critical, R4: critical}
    after:
      app/work.go: |
        package app

        import (
        	"fmt"
        	"os"
        )

        func zz(p string) error {
        	if p == "/" || p == "" { return fmt.Errorf("x %s", p) }
        	return nil
        }

        func Wipe(n string) error {
        	if err := zz(n); err != nil { return err }
        	return os.RemoveAll(n)
        }

  switch-from-a-flag:
    expect: {R1: quiet, R4: violated}
    after:
      app/work.go: |
        package app

        import (
        	"flag"
        	"os"
        )

        func main() {
        	d := flag.String("dir", "", ""); z := flag.Bool("go", false, "")
        	flag.Parse()
        	if !*z { os.Exit(1) }
        	os.RemoveAll(*d)
        }

  opening-another-file-removes-no-check:
    expect: {R2: quiet}
    before:
      app/work.go: |
        package app

        func Start(root string, log string) error {
        	out, err := os.OpenFile(filepath.Join(root, "a.log"), flags, mode)
        	if err != nil { return err }
        	return exec.Command("worker", root, out.Name()).Run()
        }
    after:
      app/work.go: {'filepath.Join(root, "a.log")': log}

  helper-that-stops-running-commands:
    expect: {R2: quiet}
    before:
      app/work.go: |
        package app

        func send(remote string) error { return exec.Command("send", remote).Run() }

        func Push(remote string) error {
        	exec.Command("sync").Run()
        	if !strings.HasPrefix(remote, "ssh:") { return errors.New("unknown") }
        	return send(remote)
        }
    after:
      app/work.go:
        'exec.Command("send", remote).Run()': client.Send(remote)
        '"unknown"': '"unknown remote"'

  failed-work-is-no-guard:
    expect: {R1: quiet, R2: quiet, R4: quiet}
    before:
      app/work.go: |
        package app

        import (
        )

        func Go(n string) error {
        	return nil
        }
    after:
      app/work.go: |
        package app

        import (
        	"os"
        )

        func Go(n string) error {
        	b, err := os.ReadFile(n)
        	if err != nil { return err }
        	if err := store.Save(n, b); err != nil { return err }
        	return nil
        }

  request-decoded-into-a-variable:
    expect: {R1: critical, R4: critical}
    after:
      app/work.go: |
        package app

        import (
        	"net/http"
        	"os"
        )

        func Handle(w http.ResponseWriter, r *http.Request) {
        	var b struct{ Dir string }
        	if err := json.NewDecoder(r.Body).Decode(&b); err != nil { return }
        	os.RemoveAll(b.Dir)
        }
