"""The values that every layer passes around. The store makes them, and the fronts show them."""
