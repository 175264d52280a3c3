"""What must hold for every task, ours or a package's. Each check raises an AssertionError that says what is wrong."""
