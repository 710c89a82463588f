"""What a developer runs. None of it is installed."""
