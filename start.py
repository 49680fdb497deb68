"""Set the course up and open it: `python start.py`. Run its tests: `python start.py test`.

Any Python, however old, must be able to read this file, so the work is done in another.
"""

import sys

if __name__ == "__main__":
    version = sys.version_info[:2]
    if version < (3, 11):
        sys.exit(
            "This course needs Python 3.11 or newer, and this is Python "
            + sys.version.split()[0]
            + ".\nInstall one from https://www.python.org/downloads/ and run start.py with it,"
            + " such as: python3.13 start.py"
        )

    from scripts.bootstrap import main

    sys.exit(main(sys.argv[1:]))
