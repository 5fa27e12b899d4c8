from nnfl_tui.cli import main

main()
