"""Stored samples that show when a picture, a record or a raster drifts."""
