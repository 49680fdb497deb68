"""The if-heavy programs that the chapters start from. Each one runs with `python -m`."""
