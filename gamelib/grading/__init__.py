"""Submissions in, gradebooks out."""
