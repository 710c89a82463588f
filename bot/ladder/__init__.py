"""The rules of a ladder. Each function runs inside one transaction, off the event loop."""
