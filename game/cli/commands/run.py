"""sidewinder run"""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from game.cli import options


@click.command("run")
@options.level
@options.inputs
@options.ticks
@options.seed
@click.option("--trace", is_flag=True, help="Print the state after every tick.")
@click.option("--entities", is_flag=True, help="Add every entity's components.")
@options.mods
def command(
    level: str,
    inputs: Path | None,
    ticks: int | None,
    seed: int | None,
    trace: bool,
    entities: bool,
    mods: tuple[str, ...],
) -> None:
    """Simulate with no window, and print the last state as JSON. LEVEL may be a FILE.replay."""
    from game.cli.simulation import Simulation
    from game.report import state_of

    output = sys.stdout
    with redirect_stdout(sys.stderr):  # a mod's print must not spoil the JSON
        simulation = Simulation(level, mods, inputs, seed)
        with simulation.stopping_on_errors():
            for world in simulation.play(ticks):
                if trace:
                    print(json.dumps(state_of(world, entities)), file=output)
            if not trace or simulation.world.tick == 0:
                print(json.dumps(state_of(simulation.world, entities)), file=output)
    simulation.exit_if_a_mod_failed()
