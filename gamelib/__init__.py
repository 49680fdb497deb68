"""The library behind Fewer Ifs: five games, their boards, and the course's checks.

Each name in `__init__.pyi` loads on first use, so importing one game does not pay for widgets
or plots.
"""

from pkgutil import iter_modules

import lazy_loader

from gamelib import moved

moved.install()

__getattr__, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)
# `import *` leaves the packages out, or it would replace an original of the same name.
__all__ = sorted({*_names} - {package.name for package in iter_modules(__path__)})
