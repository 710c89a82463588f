"""The SQLite file itself: connections, locks, migrating and backups."""
