"""The gazetteer: places under their DCIDs, and names that have none."""
