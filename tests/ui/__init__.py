"""Tests of boards, the viewer, the terminal and plots."""
