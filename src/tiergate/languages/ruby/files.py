"""Where Ruby projects keep what."""

from tiergate.languages.conventions import Conventions, Globs
from tiergate.model import Role

CONVENTIONS = Conventions(
    manifests=Globs("Gemfile Gemfile.lock gems.rb gems.locked *.gemspec"),
    files={
        Role.GENERATED: Globs("*_pb.rb"),
        Role.TEST: Globs("*_spec.rb *_test.rb spec_helper.rb test_helper.rb"),
    },
    outer_folders={Role.TEST: Globs("spec"), Role.EXAMPLE: Globs("doc")},
    # Besides migrations, Rails keeps only the dumped schema and the seeds in db/.
    top_folders={Role.TEST: Globs("features"), Role.MIGRATION: Globs("db")},
    reserved=Globs("spec_helper.rb test_helper.rb rails_helper.rb schema.rb seeds.rb"),
    served=r"/app/(?!tests?/|spec/|assets/|vendor/)[^/]+/.+(?<!_test)(?<!_spec)(?<!_pb)\.rb$",
    loaded=r"/(?:app|lib)/",
)
