"""Builds the statistics, catalogue and gazetteer that rigor embeds."""
