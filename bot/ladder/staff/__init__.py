"""What moderators and organisers do, and erasure."""
