"""python -m benchmarks.fairness [LEVEL…]

Prints how often a player with human reflexes wins each level, by default those of the campaign,
and each world. It is the `fair` test of `python -m tools.judge`, with ten runs a level.
"""

import sys

from tools.judge.command import main

main(["--only", "fair", "--runs", "10", *sys.argv[1:]])
