"""What players see. Cards are built from values and touch neither Discord nor the database."""
