"""The stored format: its folder, manifest, shards and rows."""
