"""A workshop in a notebook: the panel that answers each save, and the worked path's stepper.

Python fills in the templates. The scripts put that HTML on the page, and send back what is clicked.
"""
