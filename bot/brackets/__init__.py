"""Tournament formats: entrants and results in, pairings and standings out."""
