cases:
  filter-that-tests-the-field:
    expect: {R4: quiet}
    after:
      app/controllers/logs_controller.rb: |
        class LogsController < ApplicationController
          before_action :gate
          def purge
            FileUtils.rm_rf(ROOT.join(params[:kind]))
          end
          def gate
            head :forbidden unless KINDS.include?(params[:kind])
          end
        end

  filter-that-tests-another-field:
    expect: {R4: critical}
    after:
      app/controllers/logs_controller.rb: |
        class LogsController < ApplicationController
          before_action :gate
          def purge
            FileUtils.rm_rf(ROOT.join(params[:kind]))
          end
          def gate
            head :forbidden unless KINDS.include?(params[:format])
          end
        end

  field-behind-a-reader:
    expect: {R1: critical, R4: critical}
    after:
      app/work.rb: |
        require "fileutils"
        class W
          attr_reader :root
          def initialize(root)
            @root = root
          end
          def wipe
            FileUtils.rm_rf(root)
          end
        end

  private-guard:
    expect: {R1: violated, R4: quiet}
    after:
      app/work.rb: |
        require "fileutils"
        class X
          def wipe(d)
            zz!(d)
            FileUtils.rm_rf(d)
          end
          private
          def zz!(d)
            raise ArgumentError unless d =~ /\A\w+\z/
          end
        end

  percent-x-in-a-file-with-no-backtick:
    expect: {R4: violated}
    after:
      lib/pages.rb: |
        def show(name)
          %x(cat #{name})
        end
