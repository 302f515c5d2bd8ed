from lander.cli import main

main()
