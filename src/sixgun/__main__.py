from sixgun.cli.app import main

main()
