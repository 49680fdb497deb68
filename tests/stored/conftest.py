# The files here are data: a learner's notebook is graded, not run by nbval.
collect_ignore_glob = ["*.ipynb", "[0-9]*/*"]
