cases:
  flags:
    expect: {R7: quiet}
    after:
      cmd/flags.go: |
        package cmd

        func addFlags(cmd *Command) {
        	%repeat 160: cmd.Flags().StringVar(&flag%n, "flag%n", "", "")
        }
  short-statement-before-each-condition:
    expect: {R7: quiet}
    after:
      job/run.go: |
        package job

        func Run(job *Job) error {
        	%repeat 49: if err := job.Step%n(); err != nil {\n	return err\n}
        	return nil
        }
