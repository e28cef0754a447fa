from textcode.cli import main

main()
