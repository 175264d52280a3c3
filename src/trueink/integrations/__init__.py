"""One small module for each trainer or evaluation harness. The reward hooks import no trainer."""
