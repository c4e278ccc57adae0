"""sidewinder screenshot"""

from pathlib import Path

import click

from game.cli import options


@click.command("screenshot")
@options.level
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), metavar="FILE.png")
@click.option("--map", "is_map", is_flag=True, help="The whole map alone, a pixel for a pixel.")
@options.inputs
@options.ticks
@options.seed
@options.mods
def command(
    level: str,
    output: Path,
    is_map: bool,
    inputs: Path | None,
    ticks: int | None,
    seed: int | None,
    mods: tuple[str, ...],
) -> None:
    """Save a picture of one tick. LEVEL may be a FILE.replay."""
    from game.cli.simulation import Simulation

    if output.suffix.lower() != ".png":
        raise click.BadParameter("the picture is a PNG, so its name ends in .png", param_hint="-o")
    if is_map and (inputs or ticks):
        raise click.UsageError(
            "--map shows the map as it starts, so it takes no --inputs or --ticks."
        )
    simulation = Simulation(level, mods, inputs, seed)

    from game.view.launch import save_map, save_screenshot

    with simulation.stopping_on_errors():
        if is_map:
            save_map(simulation.world, output)
        else:
            save_screenshot(simulation.world, simulation.play(ticks), output)
    simulation.exit_if_a_mod_failed()
