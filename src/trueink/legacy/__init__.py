"""The protocol of the scenes that are not yet read back from their ink."""
