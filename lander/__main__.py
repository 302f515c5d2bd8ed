from lander.cli import run

run()
