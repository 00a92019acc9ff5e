# The format is described in ../../table.py.
cases:
  accessor:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      lib/c.rb: |
        module C
          def self.known
            @known ||= {}
          end
          def self.find(k)
            known[k] ||= load(k)
          end
        end
  fetch:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      lib/c.rb: |
        class C
          def initialize
            @m = {}
          end
          def find(k)
            @m.fetch(k) { @m[k] = load(k) }
          end
        end
  memo-of-an-object-that-a-controller-holds:
    expect: {R3: quiet}
    before:
      app/controllers/teams_controller.rb: |
        class TeamsController < ApplicationController
          def new
            @team = Org::Team.new
          end
          def team
            Org::Team.find(params[:id])
          end
        end
      config/initializers/admin.rb: |
        ADMINS = Directory.root.team
    after:
      app/models/team.rb: &team |
        class Org::Team
          def report(user)
            @reports ||= {}
            @reports[user.id] ||= Report.new(user)
          end
        end
  memo-of-an-object-that-a-constant-holds:
    expect: {R3: violated}
    before:
      config/initializers/team.rb: |
        HOME_TEAM = Org::Team.new
    after:
      app/models/team.rb: *team
