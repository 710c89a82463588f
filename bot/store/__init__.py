"""All SQL, and the numbered migrations."""
