"""Pure maths on NumPy arrays: no clock, no database."""
