from tools.judge.command import main

main(prog_name="python -m tools.judge")
