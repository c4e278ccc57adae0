"""Prints a Markdown table. Arguments pick files of measurements/ by name; none runs them all."""

import importlib
import pkgutil
import sys

from benchmarks import measurements
from game.util.kernel import compile_kernels

NAMES = [module.name for module in pkgutil.iter_modules(measurements.__path__)]

if unknown := [name for name in sys.argv[1:] if name not in NAMES]:
    sys.exit(f"unknown measurement {unknown[0]}; choose from {', '.join(NAMES)}")
print("| work | ms | held against | ms | ratio |\n| --- | ---: | --- | ---: | ---: |")
for name in sys.argv[1:] or NAMES:
    module = importlib.import_module(f"{measurements.__name__}.{name}")
    compile_kernels()
    for work, ours, peer, theirs in module.measure():
        print(f"| {work} | {ours:.4g} | {peer} | {theirs:.4g} | {theirs / ours:.2f} |", flush=True)
