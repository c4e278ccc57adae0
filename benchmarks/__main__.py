"""Prints a Markdown table. Arguments pick measurements by name; none runs them all."""

import sys

from benchmarks import ticks

MEASUREMENTS = {
    each.__name__: each for each in (ticks.against_pymunk, ticks.one_huge_collider, ticks.map_area)
}

if unknown := [name for name in sys.argv[1:] if name not in MEASUREMENTS]:
    sys.exit(f"unknown measurement {unknown[0]}; choose from {', '.join(MEASUREMENTS)}")
print("| work | ms | held against | ms | times as fast |\n| --- | ---: | --- | ---: | ---: |")
for name in sys.argv[1:] or MEASUREMENTS:
    for work, ours, peer, theirs in MEASUREMENTS[name]():
        print(f"| {work} | {ours:.3g} | {peer} | {theirs:.3g} | {theirs / ours:.2f} |", flush=True)
