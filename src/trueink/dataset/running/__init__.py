"""Building a dataset, in local workers or on a cluster."""
