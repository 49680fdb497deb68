"""Pictures as SVG and PNG, plots, and a progress bar."""
