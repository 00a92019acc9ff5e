cases:
  cookie-in-a-command:
    expect: {R1: quiet, R4: violated}
    after:
      app/controllers/pages_controller.rb: |
        class PagesController < ApplicationController
          def show
            `locale -a #{cookies[:language]}`
          end
        end

  escaped-by-mapping:
    expect: {R1: quiet, R4: quiet}
    after:
      lib/merge.rb: |
        def merge(base, other)
          base, other = [base, other].map(&:shellescape)
          system("cat #{base} #{other}")
        end

        def join(base, other)
          base, other = [base, other].map(&Shellwords.method(:shellescape))
          system("cat #{base} #{other}")
        end

  another-class-passes-its-own:
    expect: {R1: quiet, R4: quiet}
    after:
      lib/disk.rb: |
        class Disk
          def clear(folder)
            FileUtils.rm_rf(folder)
          end
        end
      lib/job.rb: |
        def work
          Disk.new.clear(Dir.mktmpdir)
        end
