cases:
  private-function-called-from-a-sibling:
    expect: {R1: quiet, R4: violated}
    before:
      go.mod: |
        module example.com/app
    after:
      app/count.go: |
        package app

        import "os/exec"

        func count(name string) error {
          return exec.Command("bash", "-c", "wc -l "+name).Run()
        }
      app/web.go: |
        package app

        import "net/http"

        func Serve(w http.ResponseWriter, r *http.Request) {
          count(r.FormValue("file"))
        }

  shell-that-is-looked-up:
    expect: {R1: quiet, R4: violated}
    after:
      app/count.go: |
        package app

        import "os/exec"

        func Count(name string) error {
          program, _ := exec.LookPath("zsh")
          return exec.Command(program, "-c", "wc -l "+name).Run()
        }

  command-as-a-struct:
    expect: {R1: quiet, R4: violated}
    after:
      app/count.go: |
        package app

        import "os/exec"

        func Count(name string) error {
          run := exec.Cmd{Path: "/bin/bash", Args: []string{"bash", "-c", "wc -l " + name}}
          return run.Run()
        }

  text-from-a-builder:
    expect: {R1: quiet, R4: violated}
    after:
      app/count.go: |
        package app

        import (
          "os/exec"
          "strings"
        )

        func Count(name string) error {
          var line strings.Builder
          line.WriteString("wc -l ")
          line.WriteString(name)
          return exec.Command("sh", "-c", line.String()).Run()
        }

  another-package-passes-its-own:
    expect: {R1: quiet, R4: quiet}
    before:
      go.mod: |
        module example.com/app
    after:
      disk/disk.go: |
        package disk

        import "os"

        func Clear(dir string) error {
          return os.RemoveAll(dir)
        }
      job/job.go: |
        package job

        import (
          "os"

          "example.com/app/disk"
        )

        func Work() {
          dir, _ := os.MkdirTemp("", "job")
          disk.Clear(dir)
        }

  defined-once-for-each-platform:
    expect: {R1: quiet, R4: quiet}
    before:
      go.mod: |
        module example.com/app
    after:
      app/a_other.go: |
        //go:build !linux

        package app

        func Wipe(dir string) {}
      app/b_linux.go: |
        package app

        import "os"

        func Wipe(dir string) {
          os.RemoveAll(dir)
        }
      app/job.go: |
        package app

        import "os"

        func Work() {
          Wipe(os.TempDir() + "/job")
        }

  temporary-unless-one-is-named:
    expect: {R1: quiet, R4: quiet}
    after:
      app/work.go: |
        package app

        import "os"

        func Work(named string) {
          dir := named
          if named == "" {
            dir, _ = os.MkdirTemp("", "job")
          }
          if named == "" {
            os.RemoveAll(dir)
          }
        }

  error-of-work-passed-on:
    expect: {R2: quiet}
    before:
      app/save.go: |
        package app

        func Save(store Store, name string) error {
          return store.Put(name)
        }
    after:
      app/save.go: |
        package app

        func Save(store Store, name string) error {
          if err := store.Lock(name); err != nil {
            return err
          }
          return store.Put(name)
        }
