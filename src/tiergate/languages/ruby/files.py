"""Where Ruby projects keep what."""

from tiergate.languages.conventions import Conventions, Names
from tiergate.model import Role

CONVENTIONS = Conventions(
    manifests=Names("Gemfile Gemfile.lock gems.rb gems.locked *.gemspec"),
    files={
        Role.GENERATED: Names("*_pb.rb"),
        Role.TEST: Names("*_spec.rb *_test.rb spec_helper.rb test_helper.rb"),
    },
    outer_folders={Role.TEST: Names("spec"), Role.EXAMPLE: Names("doc")},
    # Besides migrations, Rails keeps only the dumped schema and the seeds in db/.
    top_folders={Role.TEST: Names("features"), Role.MIGRATION: Names("db")},
)
