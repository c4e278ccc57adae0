"""sidewinder screenshot"""

from pathlib import Path

import click

from game.cli import options


@click.command("screenshot")
@options.level
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), metavar="FILE.png")
@options.inputs
@options.ticks
@options.seed
@options.mods
def command(
    level: str,
    output: Path,
    inputs: Path | None,
    ticks: int | None,
    seed: int | None,
    mods: tuple[str, ...],
) -> None:
    """Save a picture of one tick. LEVEL may be a FILE.replay."""
    from game.cli.simulation import Simulation

    if output.suffix.lower() != ".png":
        raise click.BadParameter("the picture is a PNG, so its name ends in .png", param_hint="-o")
    simulation = Simulation(level, mods, inputs, seed)

    from game.view.launch import save_screenshot

    with simulation.stopping_on_errors():
        save_screenshot(simulation.world, simulation.play(ticks), output)
    simulation.exit_if_a_mod_failed()
