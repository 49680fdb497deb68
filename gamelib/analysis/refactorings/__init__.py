"""Temporary."""

from collections.abc import Mapping


def name_refactoring(before: Mapping[str, str], after: Mapping[str, str]) -> str:
    return ""
