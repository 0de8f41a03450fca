"""Readers that turn one publisher's tables into observations."""
