"""Rebuilds the snapshot: python -m tools.snapshot"""

from .build import build

build()
