import sys

from tiergate.cli.main import main
from tiergate_ci.job import run

sys.exit(main(["check", *sys.argv[1:]], run))
