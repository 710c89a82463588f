"""Each published ladder's pages and JSON: a third thin front on the same rules."""
