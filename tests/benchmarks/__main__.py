"""The figures in the manual's pages on performance and the site. `make bench` runs this, with options in ARGS."""

import argparse
import subprocess
import sys

PARTS = "engine", "best_play", "fit", "journey", "feel", "site", "table", "shelf", "slices"

parser = argparse.ArgumentParser("make bench ARGS=", description=__doc__)
choice = parser.add_mutually_exclusive_group()
choice.add_argument("--only", choices=PARTS, help="run one part")
choice.add_argument("--against", metavar="COMMIT", help="instead, time the engine beside that of a commit")
parser.add_argument("names", nargs="*", help="with either of those, only these chapters or questions")
options = parser.parse_args()
if options.names and not (options.only or options.against):
    parser.error("names need --only or --against")

modules = [options.only] if options.only else PARTS
if options.against:
    modules, options.names = ["against"], [options.against, *options.names]
for module in modules:  # each in a process of its own, so that none inherits another's caches
    if code := subprocess.call([sys.executable, "-m", f"{__package__}.{module}", *options.names]):
        sys.exit(code)
