"""``python -m semcat_core`` is the ``semcat`` command."""

from semcat_core.cli.main import main

if __name__ == "__main__":
    main()
