"""`python -m gamelib` is the `gamelib` command."""

from gamelib.cli import main

if __name__ == "__main__":
    main()
